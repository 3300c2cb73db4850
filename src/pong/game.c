#include "pong/systems.h"

constexpr float WINNER_SECONDS = 3.0F;

void pong_enter(pong_game *game, pong_state state) {
    game->state = state;
    game->state_time = 0;
}

void pong_emit(pong_game *game, pong_event_kind kind, pong_vector at) {
    if (game->event_count < PL_COUNT(game->events))
        game->events[game->event_count++] = (pong_event){kind, at};
}

void pong_run_game_over(pong_game *game, const pong_input *input) {
    if (game->state_time >= WINNER_SECONDS || input->confirms) pong_enter(game, PONG_MENU);
}

void pong_run_visibility(pong_game *game) {
    game->visible.menu = game->state == PONG_MENU;
    game->visible.ball = game->state == PONG_SERVING || game->state == PONG_PLAYING;
    game->visible.winner = game->state == PONG_GAME_OVER;
    game->visible.court = game->visible.ball || game->visible.winner;
}

void pong_step(pong_game *game, const pong_input *input) {
    game->state_time += PONG_STEP;
    if (input->cancels && game->state != PONG_QUITTING) pong_enter(game, PONG_MENU);
    switch (game->state) {
    case PONG_MENU: pong_run_menu(game, input); break;
    case PONG_SERVING:
        pong_run_play(game, input);
        pong_run_serving(game);
        break;
    case PONG_PLAYING:
        pong_run_play(game, input);
        pong_run_ball(game);
        break;
    case PONG_GAME_OVER: pong_run_game_over(game, input); break;
    case PONG_QUITTING: break;
    }
    pong_run_visibility(game);
}
