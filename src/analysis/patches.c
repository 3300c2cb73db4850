#include "analysis/patches.h"

static void list_faces(pl_arena *arena, pl_patchwork *work, pl_chunk chunk,
                       const pl_showing *showing) {
    const uint16_t *firsts = pl_weld_chunk(arena, chunk);
    pl_face *faces = PL_RESERVE(arena, work->faces, chunk.header->index_count / 3);
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        if (span->primitive != PL_TRIANGLES || !pl_shows(showing, span)) continue;
        for (const uint16_t *index = chunk.indices + span->first, *end = index + span->count;
             index < end; index += 3) {
            uint16_t a = firsts[index[0]], b = firsts[index[1]], c = firsts[index[2]];
            bool collapsed = a == b || b == c || c == a;
            faces[work->faces.count++] = (pl_face){{a, b, c}, collapsed, collapsed ? PL_NONE : 0};
        }
    }
}

/* Gives the sets of faces, and leaves the other edges in `unsettled`. */
static pl_link *settle_edges(pl_arena *arena, pl_patchwork *work, pl_chunk chunk,
                             const pl_census *census) {
    if (!work->faces.count) return nullptr;
    pl_edge_use *uses = PL_NEW(arena, pl_edge_use, 3 * work->faces.count), *end = uses;
    for (uint32_t i = 0; i < work->faces.count; i++) {
        const pl_face *face = &work->faces.items[i];
        for (int k = 0; face->patch != PL_NONE && k < 3; k++)
            *end++ = pl_edge_use_of(face->corners[k], face->corners[(k + 1) % 3], i, false);
    }
    pl_edges_sort(uses, (size_t)(end - uses), chunk.header->vertex_count);

    pl_link *links = pl_sets_make(arena, work->faces.count);
    const bool *shared = pl_census_find_shared(arena, census, chunk);
    work->unsettled = uses;
    for (const pl_edge_use *use = uses; use < end;) {
        size_t valence = pl_edge_valence(use, end);
        /* Even between two faces, an edge may have more of them in another chunk. */
        bool settled = valence == 2 && !(shared[use->low] & shared[use->high]) &&
                       pl_sets_join(links, use[0].face, use[1].face, pl_edge_is_disputed(use));
        for (size_t i = 0; !settled && i < valence; i++) uses[work->unsettled_count++] = use[i];
        use += valence;
    }
    return links;
}

PL_INLINE double largest_square(pl_point a, pl_point b, pl_point c) {
    double squares[] = {pl_dot(a, a), pl_dot(b, b), pl_dot(c, c)};
    return PL_MAX(squares[0], PL_MAX(squares[1], squares[2]));
}

/* Whether it is no higher than the rounding of its corners, which are from the chunk's origin. */
PL_INLINE bool is_flat(pl_point a, pl_point b, pl_point c, pl_point normal) {
    const double rounding = FLT_EPSILON / 2;
    return pl_dot(normal, normal) <= largest_square(pl_sub(b, a), pl_sub(c, b), pl_sub(a, c)) *
                                         largest_square(a, b, c) * rounding * rounding;
}

/* No symmetry of a model puts this point in line with an edge. */
static pl_point within(pl_point a, pl_point b, pl_point c) {
    return pl_step(pl_step(a, pl_sub(b, a), 0.3183098862), pl_sub(c, a), 0.2718281828);
}

static void measure_faces(pl_arena *arena, pl_patchwork *work, pl_chunk chunk, pl_link *links,
                          const pl_showing *showing, pl_point apex) {
    pl_affine cofactors = pl_cofactors(&showing->transform);
    pl_point origin = chunk.header->origin, near_apex = pl_sub(apex, origin);
    for (uint32_t i = 0; i < work->faces.count; i++) {
        pl_face *face = &work->faces.items[i];
        if (face->patch == PL_NONE) continue;
        pl_point a = pl_point_from(chunk.positions[face->corners[0]]),
                 b = pl_point_from(chunk.positions[face->corners[1]]),
                 c = pl_point_from(chunk.positions[face->corners[2]]);
        pl_link root = pl_sets_find(links, i);
        uint32_t side = root & 1;
        if (root >> 1 == i) {
            face->patch = (uint32_t)work->patches.count << 1;
            *PL_PUSH(arena, work->patches) =
                (pl_patch){.bounds = PL_EMPTY_BOX, .probe = pl_add(origin, within(a, b, c))};
        } else {
            face->patch = work->faces.items[root >> 1].patch | side;
        }

        pl_point normal = pl_cross(pl_sub(b, a), pl_sub(c, a));
        double area = pl_length(pl_affine_point(&cofactors, normal)) / 2;
        pl_patch *patch = &work->patches.items[face->patch >> 1];
        face->degenerate = is_flat(a, b, c, normal);
        work->area += area;
        patch->area[side] += (float)area;
        patch->faces[side]++;
        patch->volume += pl_dot(pl_sub(a, near_apex), normal) * (side ? -1 : 1);
        pl_box_include(&patch->bounds, pl_add(origin, a));
        pl_box_include(&patch->bounds, pl_add(origin, b));
        pl_box_include(&patch->bounds, pl_add(origin, c));
    }
}

pl_patchwork pl_find_patches(pl_arena *arena, pl_chunk chunk, const pl_showing *showing,
                             const pl_census *census, pl_point apex) {
    pl_patchwork work = {};
    list_faces(arena, &work, chunk, showing);
    measure_faces(arena, &work, chunk, settle_edges(arena, &work, chunk, census), showing, apex);
    for (size_t i = 0; i < work.unsettled_count; i++) {
        pl_edge_use *use = &work.unsettled[i];
        pl_link patch = work.faces.items[use->face].patch;
        use->face = patch >> 1;
        use->runs_down ^= patch & 1;
    }
    return work;
}

void pl_patch_join(pl_patch *patch, const pl_patch *other, bool opposite) {
    pl_box_join(&patch->bounds, other->bounds);
    patch->volume += opposite ? -other->volume : other->volume;
    for (int side = 0; side < 2; side++) {
        patch->area[side ^ opposite] += other->area[side];
        patch->faces[side ^ opposite] += other->faces[side];
    }
}
