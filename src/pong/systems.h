/* The systems, each of which does one thing to the game. pong_step runs them. */
#pragma once

#include "pong/game.h"

void pong_run_menu(pong_game *game, const pong_input *input);
void pong_run_serving(pong_game *game);
void pong_run_play(pong_game *game, const pong_input *input);
void pong_run_ball(pong_game *game);
void pong_run_game_over(pong_game *game, const pong_input *input);
void pong_run_visibility(pong_game *game);

void pong_enter(pong_game *game, pong_state state);
void pong_emit(pong_game *game, pong_event_kind kind, pong_vector at);
