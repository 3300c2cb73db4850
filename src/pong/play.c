/* The paddles. */
#include "pong/systems.h"

constexpr float PADDLE_SPEED = 9.0F;
/* A finger is followed more quickly, and the computer is slow enough to be beaten by an angle. */
constexpr float TOUCH_SPEED = 24.0F;
constexpr float COMPUTER_SPEED = 4.6F;

static float towards(float from, float to, float speed) {
    return PL_CLAMP(to - from, -speed * PONG_STEP, speed * PONG_STEP);
}

static float move_of(const pong_game *game, const pong_input *input, pong_side side) {
    float y = game->paddles[side];
    if (side == PONG_RIGHT && game->against_computer) {
        bool is_coming = game->state == PONG_PLAYING && game->velocity.x > 0;
        return towards(y, is_coming ? game->ball.y : 0, COMPUTER_SPEED);
    }
    if (input->touches[side]) return towards(y, input->touch_y[side], TOUCH_SPEED);
    return input->steer[side] * PADDLE_SPEED * PONG_STEP;
}

void pong_run_play(pong_game *game, const pong_input *input) {
    const float reach = PONG_HALF_HEIGHT - PONG_PADDLE_HALF_HEIGHT;
    for (pong_side side = 0; side < PONG_SIDE_COUNT; side++) {
        float y = game->paddles[side] + move_of(game, input, side);
        game->paddles[side] = PL_CLAMP(y, -reach, reach);
    }
}
