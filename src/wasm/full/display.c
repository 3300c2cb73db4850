/* engine-full.wasm: display modes, the colour of bare faces, the grid and the selection. */
#include "wasm/full/display.h"

#include "render/display.h"
#include "render/grid.h"
#include "render/resources.h"
#include "render/selection.h"
#include "render/wires.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

/* False if there is nothing for it to lie under. */
static bool make_grid(const pl_camera *camera, pl_grid *grid) {
    pl_box bounds = pl_scene_bounds(&engine.scene);
    if (pl_box_is_empty(bounds)) return false;
    *grid = pl_grid_make(camera, bounds, pl_request_index("zUp"));
    return true;
}

void pl_add_requested_display(pl_renderer *renderer) {
    pl_add_display_passes(renderer, pl_request_index("display"));
    pl_grid grid;
    if (pl_request_index("grid") && make_grid(&renderer->view.camera, &grid))
        pl_add_grid_pass(renderer, grid);
    if (pl_request_index("tintsSelection")) pl_add_selection_passes(renderer);
}

PL_EXPORT void pl_measure_grid() {
    pl_grid grid;
    if (make_grid(&engine.camera, &grid)) pl_reply_number("power", round(log10(grid.step)));
}

/* Lists the wires of one piece at most. It takes `from` and gives `next` as pl_arrange_pieces does.
 */
PL_EXPORT void pl_update_wires() {
    pl_object *object = pl_scene_object(&engine.scene, pl_request_index("object"));
    for (size_t i = pl_request_index("from"); i < object->pieces.count; i++) {
        pl_piece *piece = &object->pieces.items[i];
        if (!pl_wires_are_stale(piece)) continue;
        pl_wires_update(object, piece, pl_page_in(object, piece));
        pl_reply_number("next", (double)i + 1);
        return;
    }
}

/* Gives the request's `color`, or else the usual one, to the materials that have none of their own.
 */
PL_EXPORT void pl_set_default_color() {
    pl_object *object = pl_scene_object(&engine.scene, pl_request_index("object"));
    pl_material usual = pl_material_default();
    float *given = PL_REQUEST("color", float, nullptr), *color = given ? given : usual.diffuse;
    bool changed = false;
    for (size_t i = 0; i < object->surfaces.count; i++) {
        pl_material *material = &object->surfaces.items[i].material;
        if (!(material->flags & PL_MATERIAL_NO_DIFFUSE)) continue;
        changed |= !glm_vec3_eqv(material->diffuse, color);
        glm_vec3_copy(color, material->diffuse);
    }
    if (changed) pl_gpu_update_materials(&engine.scene, object);
}
