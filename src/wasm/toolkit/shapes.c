/* toolkit.wasm: generated shapes. web/element/full/shape-types.js has checked their parameters. */
#include "mesh/shapes.h"
#include "core/material.h"
#include "wasm/chunk_reply.h"

PL_EXPORT void pl_generate_box() {
    pl_box_desc desc = {.size = {pl_request_number("width"), pl_request_number("height"),
                                 pl_request_number("depth")},
                        .subdivisions = pl_request_index("subdivisions")};
    pl_make_box(&pl_call_arena, &desc, PL_REPLY_CHUNKS);
}

PL_EXPORT void pl_generate_grid() {
    pl_grid_desc desc = {.width = pl_request_number("width"),
                         .depth = pl_request_number("depth"),
                         .columns = pl_request_index("columns"),
                         .rows = pl_request_index("rows")};
    pl_make_grid(&pl_call_arena, &desc, PL_REPLY_CHUNKS);
}

PL_EXPORT void pl_generate_sphere() {
    pl_sphere_desc desc = {.radius = pl_request_number("radius"),
                           .slices = pl_request_index("slices"),
                           .stacks = pl_request_index("stacks")};
    pl_make_sphere(&pl_call_arena, &desc, PL_REPLY_CHUNKS);
}

PL_EXPORT void pl_generate_cylinder() {
    pl_cylinder_desc desc = {.top_radius = pl_request_number("topRadius"),
                             .bottom_radius = pl_request_number("bottomRadius"),
                             .height = pl_request_number("height"),
                             .slices = pl_request_index("slices"),
                             .stacks = pl_request_index("stacks"),
                             .caps = pl_request_index("caps")};
    pl_make_cylinder(&pl_call_arena, &desc, PL_REPLY_CHUNKS);
}

/* The default material in the request's `color`: sRGB and opacity, as floats. */
PL_EXPORT void pl_generate_material() {
    const float *color = PL_REQUEST("color", float, nullptr);
    pl_material material = pl_material_default();
    for (int i = 0; i < 3; i++) material.diffuse[i] = color[i];
    material.opacity = color[3];
    material.flags &= ~(uint32_t)PL_MATERIAL_NO_DIFFUSE;
    PL_REPLY("values", &material, 1);
    pl_reply_number("maps", PL_MAP_COUNT);
}
