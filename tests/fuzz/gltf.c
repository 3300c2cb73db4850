/* Takes the input as the accessors of one glTF primitive, with any layout, through to its chunks.
 */
#include "formats/gltf_mesh.h"

#include "harness.h"

#include <string.h>

static pl_accessor take_accessor(pl_arena *arena, pl_bytes *input) {
    uint8_t form = take_choice(input);
    pl_accessor accessor = {.type = PL_INT8 + form % 11U,
                            .width = take_choice(input) % 18U,
                            .stride = take_choice(input),
                            .normalized = form >= 128};
    size_t size = take_choice(input);
    size = PL_MIN(size * 2, input->size);
    /* A copy of its own, so that the sanitizer sees its bounds. */
    accessor.bytes = (pl_bytes){memcpy(PL_NEW(arena, uint8_t, size), input->data, size), size};
    *input = (pl_bytes){input->data + size, input->size - size};
    return accessor;
}

static void check_list(pl_corner_list list, uint32_t vertex_count) {
    uint32_t end = 0, total = 0;
    for (const pl_vertex_range *range = list.ranges; list.range_count--; range++) {
        assert(range->first >= end && range->count <= vertex_count - range->first);
        end = range->first + range->count;
        total += range->count;
    }
    assert(list.corner_count % list.primitive == 0);
    for (size_t i = 0; i < list.corner_count; i++) assert(list.corners[i] < list.vertex_count);
    for (size_t i = 0; i < list.vertex_count; i++)
        assert(list.sources[i] < total || list.sources[i] == PL_NONE);
}

static void check_chunk(void *, pl_chunk chunk, const pl_seam *, size_t) {
    for (uint32_t i = 0; i < chunk.header->index_count; i++)
        assert(chunk.indices[i] < chunk.header->vertex_count);
    assert(isfinite(pl_box_diagonal(chunk.header->bounds)));
}

void fuzz(pl_arena *arena, pl_bytes input) {
    pl_stretch stretch = {.mode = take_choice(&input) % PL_MODE_COUNT};
    stretch.start = take_choice(&input);
    stretch.length = take_choice(&input);
    stretch.vertex_count = take_choice(&input);
    stretch.vertex_count <<= take_choice(&input) % 12;
    stretch.indices = take_accessor(arena, &input);
    pl_gltf_mesh mesh = {.arena = arena, .list = pl_list_corners(arena, &stretch)};
    check_list(mesh.list, stretch.vertex_count);

    uint8_t choices = take_choice(&input);
    for (pl_attribute attribute = 0; attribute < PL_ATTRIBUTE_COUNT; attribute++) {
        pl_accessor values = take_accessor(arena, &input);
        if (attribute == PL_ATTRIBUTE_POSITION || choices >> attribute & 1)
            pl_gltf_add_values(&mesh, attribute, &values, 1);
    }
    const pl_affine transforms[] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}},
                                    {{0, 2, 0}, {1, 0, 0}, {0, 1, 1}, {5e6, 0, 0}}};
    pl_accessor first = take_accessor(arena, &input), second = take_accessor(arena, &input);
    if (choices & 16)
        pl_gltf_add_influences(&mesh, &first, &second, transforms, PL_COUNT(transforms));
    pl_gltf_apply_skin(&mesh);
    pl_accessor_unpack(arena, &stretch.indices, stretch.length, &first, &second);

    pl_gltf_batch batch = {.arena = arena, .has_uvs = choices & 32, .has_colors = choices & 64};
    for (uint32_t i = 0; i < PL_COUNT(transforms); i++)
        pl_gltf_place(&batch, &mesh, &transforms[i], i);
    pl_gltf_build(&batch, (pl_chunk_output){.take = check_chunk}, &(pl_notes){});
}
