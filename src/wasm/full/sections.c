/* engine-full.wasm: section planes. A request's `section` is its point, its normal and the
   direction of its frame, as doubles. */
#include "scene/handles.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/engine/input.h"
#include "wasm/full/world.h"

static pl_section requested_section() {
    const pl_point *given = PL_REQUEST("section", pl_point, nullptr);
    return pl_section_make(given[0], given[1], given[2]);
}

/* Gives the section with unit directions, through the scene's middle if it is to be `centered`. */
PL_EXPORT void pl_make_section() {
    pl_section section = requested_section();
    pl_box bounds = pl_scene_bounds(&engine.scene);
    if (pl_request_index("centered") && !pl_box_is_empty(bounds))
        section.plane.point = pl_box_center(bounds);
    PL_REPLY("section", &section, 1);
}

/* Replies with nothing in an empty scene, as does the next. */
PL_EXPORT void pl_frame_section() {
    pl_section section = requested_section();
    pl_box bounds = pl_scene_bounds(&engine.scene);
    if (pl_box_is_empty(bounds)) return;
    pl_section_frame frame = pl_section_frame_of(&section, bounds);
    PL_REPLY("corners", frame.corners, PL_COUNT(frame.corners));
    PL_REPLY("handles", frame.handles, PL_HANDLE_COUNT);
    PL_REPLY("range", frame.range, 2);
}

/* By a drag of `x` and `y` pixels on its `handle`, and by `steps` of a key. */
PL_EXPORT void pl_move_section() {
    pl_section section = requested_section();
    pl_box bounds = pl_scene_bounds(&engine.scene);
    if (pl_box_is_empty(bounds)) return;
    pl_handle handle = pl_request_index("handle");
    double length = pl_section_drag_length(
        &section, pl_section_frame_of(&section, bounds).handles[handle], &engine.camera,
        pl_request_pixels("width", "height"), pl_request_pixels("x", "y"));
    pl_section_move(&section, bounds, handle, length, pl_request_number("steps"));
    PL_REPLY("section", &section, 1);
}

/* Brings the profiles a step nearer to the `cuts`, each of which is `filled` or not, as bytes.
   Replies with a `next` until they are done. */
PL_EXPORT void pl_trace_sections() {
    pl_world world = pl_request_world(), whole = {.scene = world.scene, .page_in = world.page_in};
    const uint8_t *filled = PL_REQUEST("filled", uint8_t, nullptr);
    for (uint32_t i = 0; i < PL_MAX_CUTS && !pl_request_index("from"); i++) {
        if (i < world.cuts.count)
            pl_profile_aim(&pl_engine_profiles[i], world.scene, world.cuts.planes[i], filled[i]);
        else
            pl_profile_clear(&pl_engine_profiles[i]);
    }
    for (uint32_t i = 0; i < world.cuts.count; i++) {
        if (!pl_profile_advance(&pl_engine_profiles[i], &whole)) continue;
        pl_reply_number("next", 1);
        return;
    }
}
