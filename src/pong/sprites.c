#include "pong/sprites.h"

#include "pong/atlas.h"

#include <string.h>

/* Each is averaged with the texture, which is light grey. */
static const pl_quad_color WHITE = {255, 255, 255, 255}, DIM = {0, 20, 70, 110},
                           GOLD = {255, 190, 0, 255};
static const pl_quad_color SIDE_COLORS[] = {{0, 130, 255, 255}, {255, 50, 0, 255}};

enum { NET_DASHES = 13 };
constexpr float LINE_WIDTH = 0.08F;

static void add_sprite(pl_quads *quads, pong_vector middle, pong_vector size, pl_quad_area texture,
                       pl_quad_color color) {
    pl_quad_area place = {middle.x - size.x / 2, middle.y - size.y / 2, middle.x + size.x / 2,
                          middle.y + size.y / 2};
    pl_quads_add(quads, (pl_quad){place, texture, color});
}

static void add_block(pl_quads *quads, pong_vector middle, pong_vector size, pl_quad_color color) {
    add_sprite(quads, middle, size, pong_atlas_block(), color);
}

static void add_text(pl_quads *quads, const char *text, pong_vector middle, float height,
                     pl_quad_color color) {
    float dot = height / PONG_LETTER_DOTS, advance = dot * (PONG_LETTER_DOTS + 1);
    float size = dot * PONG_CELL_DOTS * 0.9F;
    middle.x -= advance * (float)(strlen(text) - 1) / 2;
    for (; *text; text++, middle.x += advance)
        add_sprite(quads, middle, (pong_vector){size, size}, pong_atlas_letter(*text), color);
}

static void add_menu(pl_quads *quads, const pong_game *game) {
    static const char *const labels[] = {[PONG_PLAY] = "PLAY", [PONG_QUIT] = "QUIT"};
    add_text(quads, "PONG", (pong_vector){0, -2.1F}, 1.6F, SIDE_COLORS[PONG_LEFT]);
    for (pong_button button = 0; button < PONG_BUTTON_COUNT; button++)
        add_text(quads, labels[button], (pong_vector){0, pong_button_y(button)}, 0.6F,
                 button == game->focus ? GOLD : WHITE);
    add_text(quads, ">", (pong_vector){-2.1F, pong_button_y(game->focus)}, 0.6F, GOLD);
    add_text(quads, game->against_computer ? "ONE PLAYER" : "TWO PLAYERS", (pong_vector){0, 3.6F},
             0.3F, SIDE_COLORS[PONG_RIGHT]);
}

static void add_court(pl_quads *quads, const pong_game *game) {
    for (pong_side side = 0; side < PONG_SIDE_COUNT; side++) {
        float sign = pong_sign(side);
        add_block(quads, (pong_vector){0, sign * (PONG_HALF_HEIGHT + LINE_WIDTH / 2)},
                  (pong_vector){2 * PONG_HALF_WIDTH, LINE_WIDTH}, DIM);
        add_text(quads, (char[]){(char)('0' + game->scores[side]), 0},
                 (pong_vector){sign * 1.6F, -3.3F}, 1, SIDE_COLORS[side]);
        add_block(
            quads,
            (pong_vector){sign * (PONG_PADDLE_FACE + PONG_PADDLE_WIDTH / 2), game->paddles[side]},
            (pong_vector){PONG_PADDLE_WIDTH, 2 * PONG_PADDLE_HALF_HEIGHT}, SIDE_COLORS[side]);
    }
}

static void add_net_and_ball(pl_quads *quads, const pong_game *game) {
    const float spacing = 2 * PONG_HALF_HEIGHT / NET_DASHES, diameter = 2 * PONG_BALL_RADIUS;
    for (int dash = 0; dash < NET_DASHES; dash++)
        add_block(quads, (pong_vector){0, ((float)dash + 0.5F) * spacing - PONG_HALF_HEIGHT},
                  (pong_vector){LINE_WIDTH, spacing / 2}, DIM);
    add_sprite(quads, game->ball, (pong_vector){diameter, diameter}, pong_atlas_ball(), GOLD);
}

static void add_winner(pl_quads *quads, const pong_game *game) {
    static const char *const verdicts[][PONG_SIDE_COUNT] = {{"LEFT WINS", "RIGHT WINS"},
                                                            {"YOU WIN", "COMPUTER WINS"}};
    pong_side winner = game->scores[PONG_RIGHT] > game->scores[PONG_LEFT];
    add_text(quads, verdicts[game->against_computer][winner], (pong_vector){}, 0.8F,
             SIDE_COLORS[winner]);
}

void pong_add_sprites(pl_quads *quads, const pong_game *game) {
    if (game->visible.menu) add_menu(quads, game);
    if (game->visible.court) add_court(quads, game);
    if (game->visible.ball) add_net_and_ball(quads, game);
    if (game->visible.winner) add_winner(quads, game);
}
