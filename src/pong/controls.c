#include "pong/controls.h"

/* Of the court's size, for the walls. */
constexpr double MARGIN = 1.05;

double pong_scale(pl_pixels viewport) {
    return PL_MIN(viewport.x / PONG_HALF_WIDTH, viewport.y / PONG_HALF_HEIGHT) / (2 * MARGIN);
}

static int steer_of(uint32_t keys, pong_side side) {
    static const pl_key up[] = {PL_KEY_FORWARD, PL_KEY_TURN_UP},
                        down[] = {PL_KEY_BACK, PL_KEY_TURN_DOWN};
    return (int)(keys >> down[side] & 1) - (int)(keys >> up[side] & 1);
}

static int steer_of_either(uint32_t keys) {
    int sum = steer_of(keys, PONG_LEFT) + steer_of(keys, PONG_RIGHT);
    return PL_CLAMP(sum, -1, 1);
}

pong_input pong_read_input(const pl_input *now, const pl_input *before, pl_pixels viewport,
                           bool against_computer) {
    uint32_t pressed = now->keys & ~before->keys;
    pong_input input = {.menu_move = steer_of_either(pressed),
                        .confirms = pressed >> PL_KEY_CONFIRM & 1,
                        .cancels = pressed >> PL_KEY_CANCEL & 1,
                        .taps = now->pointer_count > before->pointer_count};
    for (pong_side side = 0; side < PONG_SIDE_COUNT; side++)
        input.steer[side] =
            (float)(against_computer ? steer_of_either(now->keys) : steer_of(now->keys, side));

    double scale = pong_scale(viewport);
    for (int i = 0; i < now->pointer_count; i++) {
        pl_pixels at = now->pointers[i].at;
        /* The newest comes last. */
        input.tap = (pong_vector){(float)((at.x - viewport.x / 2) / scale),
                                  (float)((at.y - viewport.y / 2) / scale)};
        pong_side side = against_computer || input.tap.x < 0 ? PONG_LEFT : PONG_RIGHT;
        input.touches[side] = true;
        input.touch_y[side] = input.tap.y;
    }
    return input;
}
