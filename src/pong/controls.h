/* Turns the engine's input state into the game's. */
#pragma once

#include "pong/game.h"
#include "scene/input.h"

/* The court is as large as fits `viewport`, in its middle. This is pixels for a unit of it. */
double pong_scale(pl_pixels viewport);

/* What is new in `now` since `before` counts as pressed. Against the computer, either player's
   keys and either half of the screen move the left paddle. */
pong_input pong_read_input(const pl_input *now, const pl_input *before, pl_pixels viewport,
                           bool against_computer);
