#include "scene/input.h"

#include <math.h>

constexpr double ZOOM_PER_WHEEL_PIXEL = 0.0015;

static pl_pointer *find_pointer(pl_input *input, int32_t id) {
    for (int i = 0; i < input->pointer_count; i++)
        if (input->pointers[i].id == id) return &input->pointers[i];
    return nullptr;
}

void pl_input_press(pl_input *input, pl_pointer pointer, bool with_ctrl) {
    pl_input_lift(input, pointer.id);
    if (input->pointer_count == PL_COUNT(input->pointers) || pointer.button >= PL_BUTTON_COUNT)
        return;
    if (with_ctrl) pointer.button = PL_BUTTON_MIDDLE;
    input->pointers[input->pointer_count++] = pointer;
}

void pl_input_lift(pl_input *input, int32_t id) {
    pl_pointer *pointer = find_pointer(input, id);
    if (pointer) *pointer = input->pointers[--input->pointer_count];
}

static void add_pixels(pl_pixels *sum, double x, double y) {
    *sum = (pl_pixels){sum->x + x, sum->y + y};
}

static double spread(pl_pixels a, pl_pixels b) {
    return fmax(hypot(a.x - b.x, a.y - b.y), 1);
}

void pl_input_move(pl_input *input, int32_t id, pl_pixels at) {
    pl_pointer *pointer = find_pointer(input, id);
    if (!pointer) return;
    pl_gestures *gestures = &input->gestures;
    double x = at.x - pointer->at.x, y = at.y - pointer->at.y;
    if (input->pointer_count == 1) {
        add_pixels(&gestures->drags[pointer->button], x, y);
    } else {
        pl_pixels other = input->pointers[pointer == input->pointers].at;
        add_pixels(&gestures->drags[PL_BUTTON_MIDDLE], x / 2, y / 2);
        gestures->zoom += logf((float)(spread(pointer->at, other) / spread(at, other)));
        gestures->zoom_at = (pl_pixels){(at.x + other.x) / 2, (at.y + other.y) / 2};
    }
    pointer->at = at;
}

void pl_input_move_locked(pl_input *input, pl_pixels by) {
    add_pixels(&input->gestures.locked, by.x, by.y);
}

void pl_input_wheel(pl_input *input, double pixels, pl_pixels at) {
    input->gestures.zoom += pixels * ZOOM_PER_WHEEL_PIXEL;
    input->gestures.zoom_at = at;
}

static void pass_time(pl_input *input, double time) {
    if (time <= input->time) return;
    for (int key = 0; key < PL_KEY_COUNT; key++)
        if (input->keys >> key & 1) input->gestures.held[key] += time - input->time;
    input->time = time;
}

void pl_input_key(pl_input *input, pl_key key, bool down, double time) {
    pass_time(input, time);
    input->keys = down ? input->keys | 1U << key : input->keys & ~(1U << key);
}

void pl_input_release(pl_input *input, double time) {
    pass_time(input, time);
    input->keys = 0;
    input->pointer_count = 0;
}

pl_gestures pl_input_take(pl_input *input, double time) {
    pass_time(input, time);
    pl_gestures taken = input->gestures;
    input->gestures = (pl_gestures){};
    return taken;
}
