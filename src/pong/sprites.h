/* What the game looks like. */
#pragma once

#include "pong/game.h"
#include "render/quads.h"

/* Adds all that is visible, in the court's units. */
void pong_add_sprites(pl_quads *quads, const pong_game *game);
