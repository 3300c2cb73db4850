/* The mesh builder, on drafts with arbitrary values and citations: scattering, normals,
   triangulation, packing and seams. */
#include "mesh/builder.h"

#include "harness.h"
#include "mesh/scatter.h"

#include <string.h>

enum { DEFINED = 48, STYLES = 8, MOST_CORNERS = 250 };

typedef struct {
    pl_point positions[DEFINED];
    pl_uv uvs[DEFINED];
    uint32_t normals[DEFINED];
    pl_style styles[STYLES];
} tables;

typedef struct {
    pl_arena *arena;
    size_t primitives;
    PL_ARRAY(pl_seam) seams;
} tally;

/* Mostly on a small grid, where corners coincide and line up; else any bits at all. */
static double take_number(pl_bytes *input) {
    uint8_t choice = take_choice(input), bytes[sizeof(double)];
    if (choice < 240) return choice % 16;
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = take_choice(input);
    double number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

static pl_point take_point(pl_bytes *input, bool flat) {
    pl_point point = {.x = take_number(input)};
    point.y = take_number(input);
    if (!flat) point.z = take_number(input);
    return point;
}

static void take_tables(pl_bytes *input, tables *values) {
    bool flat = take_choice(input) & 1;
    for (size_t i = 0; i < DEFINED; i++) {
        pl_point position = values->positions[i] = take_point(input, flat);
        values->uvs[i] = (pl_uv){(float)position.y, (float)position.z};
        values->normals[i] = pl_normal_pack(position);
    }
    for (uint32_t i = 0; i < STYLES; i++)
        values->styles[i] = (pl_style){.primitive = PL_MIN(i + 1, PL_TRIANGLES),
                                       .material = i % 2,
                                       .part = i % 3,
                                       .smoothing = PL_SMOOTH_BY_ANGLE + i % 4};
}

/* The highest choices are out of range, in different bins of a scattering, or absent. */
static uint32_t take_index(pl_bytes *input) {
    uint32_t choice = take_choice(input);
    return choice < 5 * DEFINED ? choice % DEFINED : choice == 255 ? PL_NONE : choice << 14;
}

static void take_draft(pl_bytes *input, const tables *values, pl_draft *draft) {
    for (uint32_t line = 1; input->size; line++) {
        uint32_t form = take_choice(input), style = form % STYLES;
        uint32_t count = values->styles[style].primitive + take_choice(input) % MOST_CORNERS;
        pl_citation corners[PL_TRIANGLES + MOST_CORNERS];
        for (uint32_t i = 0; i < count; i++) {
            corners[i].position = take_index(input);
            corners[i].uv = form & 64 ? take_index(input) : PL_NONE;
            corners[i].normal = form & 128 ? take_index(input) : PL_NONE;
        }
        pl_draft_add(draft, corners, count, style, line);
    }
}

static pl_build_desc describe(const pl_draft *draft, const tables *values) {
    size_t count = draft->vertices.count;
    pl_point *positions = PL_NEW(draft->arena, pl_point, count);
    pl_uv *uvs = PL_NEW(draft->arena, pl_uv, count);
    uint32_t *normals = PL_NEW(draft->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        pl_citation cited = draft->vertices.items[i];
        positions[i] = values->positions[cited.position % DEFINED];
        uvs[i] = values->uvs[cited.uv % DEFINED];
        normals[i] = values->normals[cited.normal % DEFINED];
    }
    return (pl_build_desc){.runs = draft->runs.items,
                           .run_count = draft->runs.count,
                           .corners = draft->corners.items,
                           .corner_count = draft->corners.count,
                           .styles = values->styles,
                           .style_count = STYLES,
                           .vertex_count = count,
                           .citations = draft->vertices.items,
                           .positions = positions,
                           .uvs = uvs,
                           .normals = normals,
                           .defined = {DEFINED, DEFINED, DEFINED}};
}

static void check_chunk(void *context, pl_chunk chunk, const pl_seam *seams, size_t seam_count) {
    tally *built = context;
    const pl_chunk_header *header = chunk.header;
    uint32_t covered = 0;
    for (const pl_span *span = chunk.spans; span < chunk.spans + header->span_count; span++) {
        assert(span->first == covered && span->count % span->primitive == 0);
        covered += span->count;
        built->primitives += span->count / span->primitive;
    }
    assert(covered == header->index_count);
    for (size_t i = 0; i < header->index_count; i++)
        assert(chunk.indices[i] < header->vertex_count);
    for (size_t i = 0; i < header->vertex_count; i++) {
        assert(isfinite(pl_length(pl_point_from(chunk.positions[i]))));
        assert(!chunk.uvs || isfinite(chunk.uvs[i].u + chunk.uvs[i].v));
    }
    for (size_t i = 0; i < seam_count; i++) {
        assert(seams[i].vertex < header->vertex_count);
        *PL_PUSH(built->arena, built->seams) = seams[i];
    }
}

/* Gives the number of primitives. */
static size_t build(const pl_draft *draft, const tables *values) {
    tally built = {.arena = draft->arena};
    pl_build_desc desc = describe(draft, values);
    pl_build(draft->arena, &desc, (pl_chunk_output){check_chunk, &built}, &(pl_notes){});
    pl_join_seams(draft->arena, built.seams.items, built.seams.count);
    return built.primitives;
}

void fuzz(pl_arena *arena, pl_bytes input) {
    tables values;
    take_tables(&input, &values);
    if (!input.size) return; /* The importer builds no empty draft. */
    pl_draft draft, regrouped;
    pl_draft_open(&draft, arena);
    take_draft(&input, &values, &draft);

    pl_scattered scattered = pl_draft_scatter(arena, &draft);
    pl_draft_open(&regrouped, arena);
    pl_draft_regroup(&regrouped, scattered.words, scattered.word_count, 0);
    assert(regrouped.vertices.count == draft.vertices.count);
    size_t primitives = build(&draft, &values);
    assert(build(&regrouped, &values) == primitives);
}
