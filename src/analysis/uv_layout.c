#include "analysis/uv_layout.h"

#include "core/edges.h"

/* An edge that crosses more repeats than this is cut short. */
constexpr float MOST_REPEATS = 2.0F;

static int wrap(int at, int size) {
    return (unsigned)at < (unsigned)size ? at : (at % size + size) % size;
}

PL_INLINE void plot(pl_layout_image image, int x, int y, float coverage, bool selected) {
    uint8_t *pixel = &image.pixels[wrap(y, image.height) * image.width + wrap(x, image.width)];
    int level = (int)(coverage * 127.5F);
    if (level > *pixel / 2 || (selected && level > 32 && !(*pixel & 1)))
        *pixel = (uint8_t)(2 * level + selected);
}

/* Wu's line: each step along the longer axis is shared between two pixels. */
static void draw_line(pl_layout_image image, const float from[2], const float to[2],
                      bool selected) {
    int major = fabsf(to[1] - from[1]) > fabsf(to[0] - from[0]);
    const float *low = from[major] < to[major] ? from : to, *high = low == from ? to : from;
    float length = high[major] - low[major];
    float slope = length > 0 ? (high[!major] - low[!major]) / length : 0;
    for (int at = (int)rintf(low[major]), last = (int)rintf(high[major]); at <= last; at++) {
        float across = low[!major] + slope * ((float)at - low[major]), below = floorf(across);
        for (int side = 0; side < 2; side++) {
            int beside = (int)below + side;
            plot(image, major ? beside : at, major ? at : beside,
                 side ? across - below : 1 - (across - below), selected);
        }
    }
}

static void draw_edge(pl_layout_image image, const pl_uv ends[2], bool selected) {
    float from[2] = {ends[0].u, 1 - ends[0].v}, to[2] = {ends[1].u, 1 - ends[1].v};
    float way[2] = {to[0] - from[0], to[1] - from[1]};
    if (!isfinite(way[0] + way[1])) return;
    float kept = MOST_REPEATS / fmaxf(fmaxf(fabsf(way[0]), fabsf(way[1])), MOST_REPEATS);
    for (int axis = 0; axis < 2; axis++) {
        float half = kept * way[axis] / 2, middle = from[axis] + half;
        if (middle < 0 || middle > 1) middle -= floorf(middle);
        float last_pixel = (float)((axis ? image.height : image.width) - 1);
        from[axis] = (middle - half) * last_pixel;
        to[axis] = (middle + half) * last_pixel;
    }
    draw_line(image, from, to, selected);
}

void pl_draw_uv_edges(pl_layout_image image, pl_chunk chunk, const pl_layout_desc *desc) {
    const pl_material_map *map = &desc->map;
    float cosine = cosf(map->rotation), sine = sinf(map->rotation);
    pl_part_states states = {.parts = desc->states.parts};
    pl_arena scratch = {};
    pl_edges edges = pl_edges_open(&scratch, chunk);
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        if (span->material != desc->material || span->primitive != PL_TRIANGLES || !span->mapped ||
            pl_span_is_hidden(&states, span))
            continue;
        edges.list.count = 0;
        pl_edges_add(&edges, span);
        for (size_t i = 0; i < edges.list.count; i++) {
            pl_uv ends[2] = {chunk.uvs[edges.list.items[i].from],
                             chunk.uvs[edges.list.items[i].to]};
            for (int end = 0; end < 2; end++) {
                float u = ends[end].u * map->scale[0], v = ends[end].v * map->scale[1];
                ends[end] = (pl_uv){cosine * u - sine * v + map->offset[0],
                                    sine * u + cosine * v + map->offset[1]};
            }
            draw_edge(image, ends, pl_span_state(&states, span) & PL_SELECTED);
        }
    }
    pl_arena_release(&scratch);
}
