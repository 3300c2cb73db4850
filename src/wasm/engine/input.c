/* The exports that take the shell's raw events. */
#include "wasm/engine/input.h"

#include "wasm/bridge.h"

pl_pixels pl_request_pixels(const char *x, const char *y) {
    return (pl_pixels){pl_request_number(x), pl_request_number(y)};
}

static int32_t request_pointer() {
    return (int32_t)pl_request_number("id");
}

PL_EXPORT void pl_press_pointer() {
    pl_input_press(
        pl_forwarded_input,
        (pl_pointer){request_pointer(), pl_request_index("button"), pl_request_pixels("x", "y")},
        pl_request_index("ctrl"));
}

PL_EXPORT void pl_move_pointer() {
    pl_input_move(pl_forwarded_input, request_pointer(), pl_request_pixels("x", "y"));
}

PL_EXPORT void pl_lift_pointer() {
    pl_input_lift(pl_forwarded_input, request_pointer());
}

PL_EXPORT void pl_move_locked_pointer() {
    pl_input_move_locked(pl_forwarded_input, pl_request_pixels("x", "y"));
}

PL_EXPORT void pl_turn_wheel() {
    pl_input_wheel(pl_forwarded_input, pl_request_number("pixels"), pl_request_pixels("x", "y"));
}

PL_EXPORT void pl_change_key() {
    pl_input_key(pl_forwarded_input, pl_request_index("key"), pl_request_index("down"),
                 pl_request_number("time"));
}

PL_EXPORT void pl_release_input() {
    pl_input_release(pl_forwarded_input, pl_request_number("time"));
}
