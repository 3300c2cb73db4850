#include "mesh/shapes.h"

#include "mesh/builder.h"

/* Every shape is a few sheets: grids of vertices whose front is the side of columns × rows. */
typedef struct {
    pl_arena *arena;
    PL_ARRAY(pl_point) positions;
    PL_ARRAY(uint32_t) normals;
    PL_ARRAY(pl_uv) uvs;
    PL_ARRAY(uint32_t) corners;
    PL_ARRAY(pl_run) runs;
} shape;

static void add_vertex(shape *made, pl_point position, pl_point normal, double u, double v) {
    /* Adding zero makes -0 into 0. */
    *PL_PUSH(made->arena, made->positions) = pl_add(position, (pl_point){});
    *PL_PUSH(made->arena, made->normals) = pl_normal_pack(normal);
    *PL_PUSH(made->arena, made->uvs) = (pl_uv){(float)u, (float)v};
}

/* At a pole, two corners are one point, which leaves a triangle. */
static void add_cell(shape *made, const uint32_t corners[4]) {
    const pl_point *positions = made->positions.items;
    uint32_t *kept = PL_RESERVE(made->arena, made->corners, 4), count = 0;
    for (int i = 0; i < 4; i++) {
        pl_point side = pl_sub(positions[corners[i]], positions[corners[(i + 3) % 4]]);
        if (pl_dot(side, side) > 0) kept[count++] = corners[i];
    }
    if (count < 3) return;
    made->corners.count += count;
    if (!made->runs.count || made->runs.items[made->runs.count - 1].corners_each != count)
        *PL_PUSH(made->arena, made->runs) = (pl_run){.corners_each = count};
    made->runs.items[made->runs.count - 1].elements++;
}

/* Makes faces of the vertices that were added last, row by row. */
static void close_sheet(shape *made, uint32_t columns, uint32_t rows) {
    uint32_t first = (uint32_t)made->positions.count - (columns + 1) * (rows + 1);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            uint32_t corner = first + row * (columns + 1) + column, above = corner + columns + 1;
            add_cell(made, (uint32_t[]){corner, corner + 1, above + 1, above});
        }
    }
}

static void build(const shape *made, pl_chunk_output output) {
    uint32_t count = (uint32_t)made->positions.count;
    pl_citation *citations = PL_NEW(made->arena, pl_citation, count);
    for (uint32_t i = 0; i < count; i++) citations[i] = (pl_citation){i, i, i};
    pl_build(made->arena,
             &(pl_build_desc){.runs = made->runs.items,
                              .run_count = made->runs.count,
                              .corners = made->corners.items,
                              .corner_count = made->corners.count,
                              .styles = &(pl_style){.primitive = PL_TRIANGLES},
                              .style_count = 1,
                              .vertex_count = count,
                              .citations = citations,
                              .positions = made->positions.items,
                              .uvs = made->uvs.items,
                              .normals = made->normals.items,
                              .defined = {count, count, count}},
             output, &(pl_notes){});
}

/* From -1 to 1. Steps from the two ends are exact opposites. */
static double centred(uint32_t step, uint32_t steps) {
    return (2.0 * step - steps) / steps;
}

/* Flat shapes */

/* `right` and `up` reach from `center` to the sides. */
static void add_rectangle(shape *made, pl_point center, pl_point right, pl_point up,
                          uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0; row <= rows; row++) {
        pl_point middle = pl_step(center, up, centred(row, rows));
        for (uint32_t column = 0; column <= columns; column++)
            add_vertex(made, pl_step(middle, right, centred(column, columns)), pl_cross(right, up),
                       (double)column / columns, (double)row / rows);
    }
    close_sheet(made, columns, rows);
}

void pl_make_box(pl_arena *arena, const pl_box_desc *desc, pl_chunk_output output) {
    shape made = {arena};
    pl_point x = {.x = desc->size.x / 2}, y = {.y = desc->size.y / 2}, z = {.z = desc->size.z / 2};
    uint32_t cells = desc->subdivisions;
    for (int side = -1; side <= 1; side += 2) {
        add_rectangle(&made, pl_scale(x, side), pl_scale(z, -side), y, cells, cells);
        add_rectangle(&made, pl_scale(y, side), x, pl_scale(z, -side), cells, cells);
        add_rectangle(&made, pl_scale(z, side), pl_scale(x, side), y, cells, cells);
    }
    build(&made, output);
}

void pl_make_grid(pl_arena *arena, const pl_grid_desc *desc, pl_chunk_output output) {
    shape made = {arena};
    add_rectangle(&made, (pl_point){}, (pl_point){.x = desc->width / 2},
                  (pl_point){.z = -desc->depth / 2}, desc->columns, desc->rows);
    build(&made, output);
}

/* Round shapes */

/* Away from the Y axis. The seam is at the back, where the last slice is the first again. */
static pl_point outwards(double slice, uint32_t slices) {
    double angle = slice == slices ? 0 : 2 * PL_PI * slice / slices;
    return (pl_point){-sin(angle), 0, -cos(angle)};
}

typedef struct {
    double radius, height;
    double normal_out, normal_up;
    double v;
} ring;

static pl_point point_on(ring circle, pl_point out) {
    return pl_step((pl_point){.y = circle.height}, out, circle.radius);
}

/* Rings go from the bottom up. */
static void add_ring(shape *made, ring circle, uint32_t slices) {
    /* A pole's vertex is in one triangle, and takes its normal and u from the middle of that. */
    double shift = circle.radius > 0 ? 0 : circle.v > 0 ? -0.5 : 0.5;
    for (uint32_t slice = 0; slice <= slices; slice++) {
        pl_point out = outwards(slice + shift, slices);
        add_vertex(made, point_on(circle, out),
                   pl_step((pl_point){.y = circle.normal_up}, out, circle.normal_out),
                   (slice + shift) / slices, circle.v);
    }
}

void pl_make_sphere(pl_arena *arena, const pl_sphere_desc *desc, pl_chunk_output output) {
    shape made = {arena};
    for (uint32_t stack = 0; stack <= desc->stacks; stack++) {
        double latitude = centred(stack, desc->stacks) * PL_PI / 2;
        double out = stack % desc->stacks ? cos(latitude) : 0, up = sin(latitude);
        ring circle = {desc->radius * out, desc->radius * up, out, up,
                       (double)stack / desc->stacks};
        add_ring(&made, circle, desc->slices);
    }
    close_sheet(&made, desc->slices, desc->stacks);
    build(&made, output);
}

static ring ring_of(const pl_cylinder_desc *desc, uint32_t stack) {
    double share = (double)stack / desc->stacks;
    return (ring){.radius = desc->bottom_radius * (1 - share) + desc->top_radius * share,
                  .height = centred(stack, desc->stacks) * desc->height / 2,
                  .normal_out = desc->height,
                  .normal_up = desc->bottom_radius - desc->top_radius,
                  .v = share};
}

/* A disc, mapped as seen from outside. */
static void add_cap(shape *made, ring rim, uint32_t slices) {
    double facing = rim.height > 0 ? 1 : -1;
    for (int row = 0; row < 2; row++) {
        double reach = (row == 0) == (facing > 0) ? 1 : 0;
        for (uint32_t slice = 0; slice <= slices; slice++) {
            pl_point out = pl_scale(outwards(slice, slices), reach);
            add_vertex(made, point_on(rim, out), (pl_point){.y = facing}, (1 + out.x) / 2,
                       (1 - facing * out.z) / 2);
        }
    }
    close_sheet(made, slices, 1);
}

void pl_make_cylinder(pl_arena *arena, const pl_cylinder_desc *desc, pl_chunk_output output) {
    shape made = {arena};
    for (uint32_t stack = 0; stack <= desc->stacks; stack++)
        add_ring(&made, ring_of(desc, stack), desc->slices);
    close_sheet(&made, desc->slices, desc->stacks);
    if (desc->caps) {
        add_cap(&made, ring_of(desc, 0), desc->slices);
        add_cap(&made, ring_of(desc, desc->stacks), desc->slices);
    }
    build(&made, output);
}
