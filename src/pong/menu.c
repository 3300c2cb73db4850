#include "pong/systems.h"

#include <math.h>

constexpr float BUTTON_HALF_WIDTH = 2.5F;
constexpr float BUTTON_HALF_HEIGHT = 0.65F;

static void start_match(pong_game *game) {
    for (pong_side side = 0; side < PONG_SIDE_COUNT; side++) {
        game->scores[side] = 0;
        game->paddles[side] = 0;
    }
    game->receiver = PONG_LEFT;
    game->ball = (pong_vector){};
    pong_enter(game, PONG_SERVING);
}

static void press(pong_game *game, pong_button button) {
    game->focus = button;
    pong_emit(game, PONG_BUTTON_PRESSED, (pong_vector){0, pong_button_y(button)});
    if (button == PONG_PLAY)
        start_match(game);
    else
        pong_enter(game, PONG_QUITTING);
}

void pong_run_menu(pong_game *game, const pong_input *input) {
    if (input->menu_move) {
        game->focus = (game->focus + PONG_BUTTON_COUNT + input->menu_move) % PONG_BUTTON_COUNT;
        pong_emit(game, PONG_FOCUS_CHANGED, (pong_vector){0, pong_button_y(game->focus)});
    }
    if (input->confirms) press(game, game->focus);
    for (pong_button button = 0; input->taps && button < PONG_BUTTON_COUNT; button++)
        if (fabsf(input->tap.x) < BUTTON_HALF_WIDTH &&
            fabsf(input->tap.y - pong_button_y(button)) < BUTTON_HALF_HEIGHT)
            press(game, button);
}
