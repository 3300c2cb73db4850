#include "mesh/face_angles.h"

#include <string.h>

/* In right angles, from the sine and cosine times any one factor. Exact at multiples of 45°, and
   within 4° between, which is plenty for a weight. */
PL_INLINE float angle_of(double sine, double cosine) {
    return (float)(1.000001 - cosine / (fabs(sine) + fabs(cosine) + 1e-300));
}

pl_direction pl_face_angles(const pl_mesh *mesh, pl_element face, float *weights) {
    pl_point normal = pl_mesh_face_normal(mesh, face);
    double doubled_area = pl_length(normal);
    pl_direction direction = {};
    if (doubled_area == 0) {
        memset(weights, 0, face.count * sizeof *weights);
        return direction;
    }
    normal = pl_scale(normal, 1 / doubled_area);
    pl_point_store(normal, direction.xyz);

    /* The bounds keep the squares of sums well within a float's range. */
    float size = mesh->usual_area ? (float)doubled_area / mesh->usual_area : 1;
    size = PL_CLAMP(size, 1e-3F, 1e9F);
    pl_point place = pl_mesh_position(mesh, face.first);
    pl_point arriving = pl_sub(place, pl_mesh_position(mesh, face.first + face.count - 1));
    for (uint32_t i = 0; i < face.count; i++) {
        pl_point next = pl_mesh_position(mesh, face.first + (i + 1 < face.count ? i + 1 : 0));
        pl_point leaving = pl_sub(next, place);
        double sine = face.count == 3 ? doubled_area : pl_dot(pl_cross(arriving, leaving), normal);
        weights[i] = size * angle_of(sine, -pl_dot(arriving, leaving));
        place = next;
        arriving = leaving;
    }
    return direction;
}
