#include "formats/gltf_mesh.h"

#include "core/srgb.h"

enum { INFLUENCES = 4 };

static const uint32_t WIDTHS[PL_ATTRIBUTE_COUNT] = {3, 3, 2, 4};

/* The weighted sum of a vertex's joints. */
typedef struct pl_skinning {
    pl_affine transform;
    double weight;
} pl_skinning;

PL_INLINE pl_point turn(const pl_affine *by, pl_point vector) {
    return pl_step(pl_step(pl_scale(by->x, vector.x), by->y, vector.y), by->z, vector.z);
}

/* The inverse transpose but for its scale, which normals do not mind. */
static pl_affine for_normals(const pl_affine *of) {
    pl_affine cofactors = pl_cofactors(of);
    double sign = pl_determinant(of) < 0 ? -1 : 1;
    return (pl_affine){pl_scale(cofactors.x, sign), pl_scale(cofactors.y, sign),
                       pl_scale(cofactors.z, sign)};
}

void pl_gltf_add_values(pl_gltf_mesh *mesh, pl_attribute attribute, const pl_accessor *values,
                        double weight) {
    size_t count = mesh->list.vertex_count;
    uint32_t width = WIDTHS[attribute];
    double **sums = &mesh->attributes[attribute];
    if (!*sums) {
        *sums = pl_arena_filled(mesh->arena, count, width * sizeof(double), 0);
        if (attribute == PL_ATTRIBUTE_COLOR && values->width < width) mesh->opaque = true;
    }
    pl_accessor_add(values, mesh->list.sources, count, weight, *sums, width);
}

void pl_gltf_add_influences(pl_gltf_mesh *mesh, const pl_accessor *joints,
                            const pl_accessor *weights, const pl_affine *pose, size_t joint_count) {
    if (!mesh->skinning)
        mesh->skinning = PL_NEW_ZEROED(mesh->arena, pl_skinning, mesh->list.vertex_count);
    for (size_t i = 0; i < mesh->list.vertex_count; i++) {
        double numbers[INFLUENCES] = {}, shares[INFLUENCES] = {};
        pl_accessor_add(joints, &mesh->list.sources[i], 1, 1, numbers, INFLUENCES);
        pl_accessor_add(weights, &mesh->list.sources[i], 1, 1, shares, INFLUENCES);
        pl_affine *sum = &mesh->skinning[i].transform;
        for (int k = 0; k < INFLUENCES; k++) {
            double share = shares[k];
            if (!(share > 0 && numbers[k] >= 0 && numbers[k] < (double)joint_count)) continue;
            const pl_affine *joint = &pose[(size_t)numbers[k]];
            *sum = (pl_affine){pl_step(sum->x, joint->x, share), pl_step(sum->y, joint->y, share),
                               pl_step(sum->z, joint->z, share),
                               pl_step(sum->position, joint->position, share)};
            mesh->skinning[i].weight += share;
        }
    }
}

void pl_gltf_apply_skin(pl_gltf_mesh *mesh) {
    pl_point *positions = (pl_point *)mesh->attributes[PL_ATTRIBUTE_POSITION];
    pl_point *normals = (pl_point *)mesh->attributes[PL_ATTRIBUTE_NORMAL];
    if (!mesh->skinning) return;
    size_t mirrored = 0;
    for (size_t i = 0; i < mesh->list.vertex_count; i++) {
        const pl_skinning *own = &mesh->skinning[i];
        if (own->weight == 0) continue;
        /* Weights that were rounded to bytes do not quite add up to 1. */
        positions[i] = pl_scale(pl_affine_point(&own->transform, positions[i]), 1 / own->weight);
        pl_affine normal_transform = for_normals(&own->transform);
        if (normals) normals[i] = turn(&normal_transform, normals[i]);
        mirrored += pl_determinant(&own->transform) < 0;
    }
    mesh->mirrored = mirrored > mesh->list.vertex_count / 2;
}

/* The table is fine enough that every sRGB byte comes back from its linear value. */
static uint32_t srgb_byte(double linear) {
    enum { STEPS = 4096 };
    static uint8_t table[STEPS + 1];
    if (!table[STEPS])
        for (int i = 0; i <= STEPS; i++)
            table[i] = (uint8_t)(255 * pl_srgb_from_linear((double)i / STEPS) + 0.5);
    return table[linear > 0 ? (int)(PL_MIN(linear, 1) * STEPS + 0.5) : 0];
}

static void place_colors(pl_gltf_batch *batch, const pl_gltf_mesh *mesh) {
    size_t count = mesh->list.vertex_count;
    pl_raw_color *colors = PL_RESERVE(batch->arena, batch->colors, count);
    batch->colors.count += count;
    const double *given = mesh->attributes[PL_ATTRIBUTE_COLOR];
    for (size_t i = 0; i < count; i++) {
        uint32_t color = PL_WHITE;
        if (given) {
            const double *rgba = given + 4 * i;
            double alpha = mesh->opaque ? 1 : rgba[3] > 0 ? PL_MIN(rgba[3], 1) : 0;
            color = srgb_byte(rgba[0]) | srgb_byte(rgba[1]) << 8 | srgb_byte(rgba[2]) << 16 |
                    (uint32_t)(255 * alpha + 0.5) << 24;
        }
        colors[i] = (pl_raw_color){color, color};
    }
}

/* glTF's v runs down the image, and ours up. */
static void place_uvs(pl_gltf_batch *batch, const pl_gltf_mesh *mesh) {
    size_t count = mesh->list.vertex_count;
    pl_uv *uvs = PL_RESERVE(batch->arena, batch->uvs, count);
    batch->uvs.count += count;
    const double *given = mesh->attributes[PL_ATTRIBUTE_UV];
    for (size_t i = 0; i < count; i++)
        uvs[i] = given ? (pl_uv){(float)given[2 * i], (float)(1 - given[2 * i + 1])} : (pl_uv){};
}

static void place_vertices(pl_gltf_batch *batch, const pl_gltf_mesh *mesh, pl_affine transform) {
    size_t count = mesh->list.vertex_count;
    const pl_point *own_positions = (const pl_point *)mesh->attributes[PL_ATTRIBUTE_POSITION];
    /* A node that is scaled flat has no normals to speak of, which is no fault of the file. */
    const pl_point *own_normals = pl_determinant(&transform) != 0
                                      ? (const pl_point *)mesh->attributes[PL_ATTRIBUTE_NORMAL]
                                      : nullptr;
    pl_affine normal_transform = for_normals(&transform);
    pl_citation *citations = PL_RESERVE(batch->arena, batch->citations, count);
    pl_point *positions = PL_RESERVE(batch->arena, batch->positions, count);
    uint32_t *normals = PL_RESERVE(batch->arena, batch->normals, count);
    batch->citations.count = batch->normals.count = batch->positions.count += count;

    /* The builder needs to know only which values there are. */
    pl_citation cited = {.uv = batch->has_uvs && mesh->attributes[PL_ATTRIBUTE_UV] ? 0 : PL_NONE,
                         .normal = own_normals ? 0 : PL_NONE};
    for (size_t i = 0; i < count; i++) {
        cited.position = mesh->list.sources[i] == PL_NONE ? PL_CITE_OUT_OF_RANGE : 0;
        citations[i] = cited;
        positions[i] = pl_affine_point(&transform, own_positions[i]);
        normals[i] =
            own_normals ? pl_normal_pack(turn(&normal_transform, own_normals[i])) : PL_NO_NORMAL;
    }
}

static void place_elements(pl_gltf_batch *batch, const pl_gltf_mesh *mesh, bool mirrored,
                           uint32_t part) {
    pl_corner_list list = mesh->list;
    uint32_t base = (uint32_t)batch->positions.count;
    uint32_t *corners = PL_RESERVE(batch->arena, batch->corners, list.corner_count);
    batch->corners.count += list.corner_count;
    for (size_t i = 0; i < list.corner_count; i++) corners[i] = base + list.corners[i];
    for (size_t i = 0; mirrored && list.primitive == PL_TRIANGLES && i < list.corner_count;
         i += 3) {
        corners[i + 1] = base + list.corners[i + 2];
        corners[i + 2] = base + list.corners[i + 1];
    }
    *PL_PUSH(batch->arena, batch->runs) =
        (pl_run){.elements = (uint32_t)(list.corner_count / list.primitive),
                 .corners_each = list.primitive,
                 .style = (uint32_t)batch->styles.count};
    *PL_PUSH(batch->arena, batch->styles) = (pl_style){.primitive = list.primitive,
                                                       .material = mesh->material,
                                                       .part = part,
                                                       .smoothing = PL_SMOOTH_NEVER};
}

void pl_gltf_place(pl_gltf_batch *batch, const pl_gltf_mesh *mesh, const pl_affine *transform,
                   uint32_t part) {
    place_elements(batch, mesh, mesh->mirrored != (pl_determinant(transform) < 0), part);
    place_vertices(batch, mesh, *transform);
    if (batch->has_uvs) place_uvs(batch, mesh);
    if (batch->has_colors) place_colors(batch, mesh);
}

void pl_gltf_build(pl_gltf_batch *batch, pl_chunk_output output, pl_notes *notes) {
    pl_build(batch->arena,
             &(pl_build_desc){.runs = batch->runs.items,
                              .run_count = batch->runs.count,
                              .corners = batch->corners.items,
                              .corner_count = batch->corners.count,
                              .styles = batch->styles.items,
                              .style_count = batch->styles.count,
                              .vertex_count = batch->positions.count,
                              .citations = batch->citations.items,
                              .positions = batch->positions.items,
                              .uvs = batch->uvs.items,
                              .normals = batch->normals.items,
                              .colors = batch->colors.items,
                              .defined = {1, 1, 1},
                              .color_traits = PL_ALPHA_USED},
             output, notes);
}
