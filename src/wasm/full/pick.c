/* engine-full.wasm: what is at `x` and `y` in a view of `width` and `height`. */
#include "scene/pick.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/full/world.h"

/* Replies with nothing if nothing is there. */
PL_EXPORT void pl_pick_point() {
    pl_world world = pl_request_world();
    pl_pick pick = pl_pick_at(
        &world,
        &(pl_pick_desc){.camera = engine.camera,
                        .at = {pl_request_number("x"), pl_request_number("y")},
                        .viewport = {pl_request_number("width"), pl_request_number("height")},
                        .snap = pl_request_number("snap")});
    if (!pick.found) return;
    PL_REPLY("point", &pick.point, 1);
    if (pl_length(pick.normal) > 0) PL_REPLY("normal", &pick.normal, 1);
    pl_reply_number("object", pick.find.object);
    pl_reply_number("part", pick.find.part);
    pl_reply_number("material", pick.find.material);
    pl_reply_number("snapped", pick.snapped);
}
