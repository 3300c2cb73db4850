/* The one texture: a row of square cells, for the ball, a plain block and the letters. */
#pragma once

#include "render/quads.h"

/* A letter is this many dots wide and tall, in a cell with one more on each side. */
enum { PONG_LETTER_DOTS = 5, PONG_CELL_DOTS = PONG_LETTER_DOTS + 2 };

/* Paints it and puts it on the GPU. */
pl_texture pong_atlas_create();

pl_quad_area pong_atlas_ball();
pl_quad_area pong_atlas_block();

/* The cell of a capital or digit, which is empty if the game never writes it. */
pl_quad_area pong_atlas_letter(char letter);
