/* Serving, bouncing and scoring. */
#include "core/map.h"
#include "pong/systems.h"

#include <math.h>

constexpr float SERVE_SECONDS = 1.0F;
constexpr float SERVE_SPEED = 7.0F;
constexpr float SPEED_GAIN = 1.06F;
constexpr float TOP_SPEED = 30.0F;
/* In radians from straight across. */
constexpr float STEEPEST_SERVE = 0.55F;
constexpr float STEEPEST_RETURN = 0.95F;

/* As far as the ball's middle gets. */
constexpr float WALL = PONG_HALF_HEIGHT - PONG_BALL_RADIUS;
constexpr float FACE = PONG_PADDLE_FACE - PONG_BALL_RADIUS;

static pong_vector velocity_towards(pong_side side, float speed, float angle) {
    return (pong_vector){pong_sign(side) * speed * cosf(angle), speed * sinf(angle)};
}

void pong_run_serving(pong_game *game) {
    if (game->state_time < SERVE_SECONDS) return;
    float lean = (float)(pl_hash(0, game->seed++) % 2001) / 1000 - 1;
    game->velocity = velocity_towards(game->receiver, SERVE_SPEED, lean * STEEPEST_SERVE);
    pong_enter(game, PONG_PLAYING);
}

static void fly(pong_game *game, float seconds) {
    game->ball.x += game->velocity.x * seconds;
    game->ball.y += game->velocity.y * seconds;
    if (fabsf(game->ball.y) <= WALL) return;
    float wall = copysignf(WALL, game->ball.y);
    game->ball.y = 2 * wall - game->ball.y;
    game->velocity.y = -game->velocity.y;
    pong_emit(game, PONG_BOUNCED, (pong_vector){game->ball.x, wall});
}

/* The farther from its middle the paddle is hit, the steeper the return. */
static void meet_paddle(pong_game *game, pong_side side) {
    float off_middle =
        (game->ball.y - game->paddles[side]) / (PONG_PADDLE_HALF_HEIGHT + PONG_BALL_RADIUS);
    if (fabsf(off_middle) > 1) return;
    float speed = fminf(hypotf(game->velocity.x, game->velocity.y) * SPEED_GAIN, TOP_SPEED);
    game->velocity = velocity_towards(!side, speed, off_middle * STEEPEST_RETURN);
    pong_emit(game, PONG_BOUNCED, game->ball);
}

static void score_against(pong_game *game, pong_side loser) {
    pong_emit(game, PONG_SCORED, game->ball);
    game->receiver = loser;
    game->ball = (pong_vector){};
    pong_enter(game, ++game->scores[!loser] == PONG_WINNING_SCORE ? PONG_GAME_OVER : PONG_SERVING);
}

/* The step is cut where the ball reaches the paddle's line, so no speed can carry it through. */
void pong_run_ball(pong_game *game) {
    pong_side ahead = game->velocity.x < 0 ? PONG_LEFT : PONG_RIGHT;
    float from = game->ball.x, to = from + game->velocity.x * PONG_STEP;
    if (fabsf(from) <= FACE && fabsf(to) > FACE) {
        float until_face = (pong_sign(ahead) * FACE - from) / game->velocity.x;
        fly(game, until_face);
        meet_paddle(game, ahead);
        fly(game, PONG_STEP - until_face);
    } else {
        fly(game, PONG_STEP);
    }
    if (fabsf(game->ball.x) > PONG_HALF_WIDTH + PONG_BALL_RADIUS) score_against(game, ahead);
}
