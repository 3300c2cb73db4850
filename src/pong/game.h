/* Pong's state: plain data that knows nothing of drawing, sound or the browser. Lengths are from
   the middle of the court, right and down; times are in seconds. */
#pragma once

#include "core/memory.h"

constexpr float PONG_HALF_WIDTH = 8.0F;
constexpr float PONG_HALF_HEIGHT = 4.5F;
constexpr float PONG_BALL_RADIUS = 0.16F;
constexpr float PONG_PADDLE_HALF_HEIGHT = 0.8F;
constexpr float PONG_PADDLE_WIDTH = 0.24F;
/* How far each paddle's face is from the middle. */
constexpr float PONG_PADDLE_FACE = 7.2F;
constexpr float PONG_STEP = 1.0F / 240;
constexpr int PONG_WINNING_SCORE = 3;

/* web/pong/status.js lists these in the same order. */
typedef enum { PONG_MENU, PONG_SERVING, PONG_PLAYING, PONG_GAME_OVER, PONG_QUITTING } pong_state;
typedef enum { PONG_PLAY, PONG_QUIT, PONG_BUTTON_COUNT } pong_button;
typedef enum { PONG_LEFT, PONG_RIGHT, PONG_SIDE_COUNT } pong_side;

typedef struct {
    float x, y;
} pong_vector;

/* All that the players do, made anew for each update, so that nothing in it can stick. */
typedef struct {
    float steer[PONG_SIDE_COUNT]; /* Keys that are down: -1 is up, 1 down. */
    bool touches[PONG_SIDE_COUNT];
    float touch_y[PONG_SIDE_COUNT];

    /* These last for one step. */
    int menu_move;
    bool confirms, cancels, taps;
    pong_vector tap;
} pong_input;

typedef enum { PONG_BUTTON_PRESSED, PONG_FOCUS_CHANGED, PONG_BOUNCED, PONG_SCORED } pong_event_kind;

typedef struct {
    pong_event_kind kind;
    pong_vector at;
} pong_event;

/* A zeroed game is at its menu. */
typedef struct {
    pong_state state;
    float state_time;
    bool against_computer; /* It takes the right paddle. */
    uint32_t seed;         /* Of the next serve. */

    struct {
        bool menu, court, ball, winner;
    } visible;
    pong_button focus;
    int scores[PONG_SIDE_COUNT];
    pong_side receiver;
    float paddles[PONG_SIDE_COUNT];
    pong_vector ball, velocity;

    /* Whoever plays them empties the list. */
    pong_event events[16];
    size_t event_count;
} pong_game;

/* Moves the game on by PONG_STEP. */
void pong_step(pong_game *game, const pong_input *input);

/* -1 on the left, 1 on the right. */
static inline float pong_sign(pong_side side) {
    return side == PONG_LEFT ? -1.0F : 1.0F;
}

/* Where a button of the menu is. */
static inline float pong_button_y(pong_button button) {
    return 0.6F + 1.3F * (float)button;
}
