#include "mesh/triangulate.h"

#include "mesh/ear_clipping.h"

static void write_fan(uint32_t apex, uint32_t count, uint32_t *triangles) {
    for (uint32_t i = 1; i + 1 < count; i++) {
        *triangles++ = apex;
        *triangles++ = apex + i;
        *triangles++ = apex + i + 1 < count ? apex + i + 1 : 0;
    }
}

/* The usual diagonal, unless its two triangles face opposite ways: then it lies outside. */
static uint32_t quad_apex(const pl_mesh *mesh, pl_element face) {
    pl_point apex = pl_mesh_position(mesh, face.first), sides[3];
    for (uint32_t i = 0; i < 3; i++)
        sides[i] = pl_sub(pl_mesh_position(mesh, face.first + 1 + i), apex);
    return pl_dot(pl_cross(sides[0], sides[1]), pl_cross(sides[1], sides[2])) < 0;
}

/* Drops the normal's largest axis, which is exact, and keeps the outline counter-clockwise. */
static pl_flat_point flatten(pl_point point, pl_point normal) {
    double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    if (z >= x && z >= y) return (pl_flat_point){point.x, normal.z < 0 ? -point.y : point.y};
    if (x >= y) return (pl_flat_point){point.y, normal.x < 0 ? -point.z : point.z};
    return (pl_flat_point){point.z, normal.y < 0 ? -point.x : point.x};
}

bool pl_triangulate(const pl_mesh *mesh, pl_element face, uint32_t *triangles) {
    if (face.count <= 4) {
        write_fan(face.count == 4 ? quad_apex(mesh, face) : 0, face.count, triangles);
        return true;
    }
    pl_arena scratch = {};
    pl_point normal = pl_mesh_face_normal(mesh, face), origin = pl_mesh_position(mesh, face.first);
    pl_flat_point *outline = PL_NEW(&scratch, pl_flat_point, face.count);
    for (uint32_t i = 0; i < face.count; i++)
        outline[i] = flatten(pl_sub(pl_mesh_position(mesh, face.first + i), origin), normal);
    bool sound = pl_clip_ears(&scratch, outline, face.count, triangles);
    pl_arena_release(&scratch);
    return sound;
}
