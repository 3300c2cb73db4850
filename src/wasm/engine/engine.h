/* The state of engine.wasm. Each viewer has an instance of its own. */
#pragma once

#include "render/renderer.h"
#include "scene/controller.h"

typedef struct {
    pl_scene scene;
    pl_camera camera;
    pl_input input;
    pl_renderer renderer;
    pl_scene rehearsal;
} pl_engine;

extern pl_engine engine;

/* The request's `camera`: eye, target, up, fov in degrees, and 1 if orthographic, as doubles. */
pl_camera pl_request_camera();

/* A copy of the piece's chunk until the end of the call, from the request's `pageIn`. */
pl_chunk pl_page_in(const pl_object *object, const pl_piece *piece);

/* In src/wasm/full/picture.c: what the full engine adds to pl_begin_picture, from its request. */
void pl_request_full_view(pl_view *view);
void pl_add_full_passes(pl_renderer *renderer);

/* In src/wasm/full/walk.c: replies for pl_steer if the request is `walking`, and gives whether it
 * did. */
bool pl_steer_walker(const pl_controller *controller, const pl_gestures *gestures);

/* Likewise for pl_continue_picture. Gives whether drawing may begin. */
bool pl_sift_picture(pl_renderer *renderer);
