/* The one input state. The shell forwards raw events; what they add up to is taken once a frame.
   Lengths are CSS pixels from the top left, and times are seconds. */
#pragma once

#include "core/memory.h"

/* web/element/keys.js lists the key codes in this order. */
typedef enum {
    PL_KEY_FORWARD,
    PL_KEY_BACK,
    PL_KEY_LEFT,
    PL_KEY_RIGHT,
    PL_KEY_UP,
    PL_KEY_DOWN,
    PL_KEY_TURN_LEFT,
    PL_KEY_TURN_RIGHT,
    PL_KEY_TURN_UP,
    PL_KEY_TURN_DOWN,
    PL_KEY_CONFIRM, /* The viewer sends neither this nor the next. */
    PL_KEY_CANCEL,
    PL_KEY_COUNT
} pl_key;

/* As the DOM numbers buttons. A finger is the primary one. */
typedef enum {
    PL_BUTTON_PRIMARY,
    PL_BUTTON_MIDDLE,
    PL_BUTTON_SECONDARY,
    PL_BUTTON_COUNT
} pl_button;

typedef struct {
    double x, y;
} pl_pixels;

typedef struct {
    pl_pixels drags[PL_BUTTON_COUNT]; /* Two fingers, or Ctrl, drag as the middle button does. */
    pl_pixels locked;                 /* Under pointer lock. */
    double zoom;                      /* The logarithm of the change in distance. */
    pl_pixels zoom_at;
    double held[PL_KEY_COUNT]; /* How long each key was down, so that no frame rate loses a tap. */
} pl_gestures;

typedef struct {
    int32_t id;
    pl_button button;
    pl_pixels at;
} pl_pointer;

/* A zeroed state is at rest. */
typedef struct {
    pl_pointer pointers[2];
    int pointer_count;
    uint32_t keys; /* A bit for each that is down. */
    double time;
    pl_gestures gestures;
} pl_input;

void pl_input_press(pl_input *input, pl_pointer pointer, bool with_ctrl);
void pl_input_move(pl_input *input, int32_t id, pl_pixels at);
void pl_input_lift(pl_input *input, int32_t id);
void pl_input_move_locked(pl_input *input, pl_pixels by);
void pl_input_wheel(pl_input *input, double pixels, pl_pixels at);
void pl_input_key(pl_input *input, pl_key key, bool down, double time);

/* Lets go of every key and pointer, whose releases will not be heard once focus is lost. */
void pl_input_release(pl_input *input, double time);

/* All since the last take. */
pl_gestures pl_input_take(pl_input *input, double time);
