/* pong.wasm. It takes its context and its input as the viewer's engine does. */
#include "pong/atlas.h"
#include "pong/controls.h"
#include "pong/sounds.h"
#include "pong/sprites.h"
#include "wasm/bridge.h"
#include "wasm/engine/context.h"
#include "wasm/engine/input.h"

/* After a longer gap, as in a hidden tab, the game goes on from where it was. */
constexpr double MOST_SECONDS_TO_CATCH_UP = 0.25;

static pong_game game;
static pl_input input, input_seen;
static double game_time;
pl_input *const pl_forwarded_input = &input;

static pl_programs programs;
static pl_quads quads;
static pl_texture atlas;

static pl_pixels requested_size() {
    return pl_request_pixels("width", "height");
}

PL_EXPORT void pl_set_up_game() {
    game.against_computer = pl_request_index("againstComputer");
    game.seed = pl_request_index("seed");
}

static void reply_sounds() {
    for (size_t i = 0; i < game.event_count; i++) {
        pong_sound sound = pong_synthesize(&pl_call_arena, game.events[i]);
        pl_reply_open("sounds");
        pl_reply_number("kind", game.events[i].kind);
        pl_reply_number("sampleRate", PONG_SAMPLE_RATE);
        PL_REPLY("left", sound.channels[PONG_LEFT], sound.sample_count);
        PL_REPLY("right", sound.channels[PONG_RIGHT], sound.sample_count);
        pl_reply_close();
    }
    game.event_count = 0;
}

/* Plays on up to the request's `time`, with the input as it was. Any change of input then gets a
   step of its own, so that no press is lost between frames. */
PL_EXPORT void pl_update_game() {
    double time = pl_request_number("time");
    pl_pixels size = requested_size();
    pong_input held = pong_read_input(&input_seen, &input_seen, size, game.against_computer);
    game_time = PL_MAX(game_time, time - MOST_SECONDS_TO_CATCH_UP);
    while (game_time + PONG_STEP < time) {
        pong_step(&game, &held);
        game_time += PONG_STEP;
    }
    if (input.keys != input_seen.keys || input.pointer_count != input_seen.pointer_count) {
        pong_input fresh = pong_read_input(&input, &input_seen, size, game.against_computer);
        pong_step(&game, &fresh);
        game_time += PONG_STEP;
    }
    input_seen = input;

    reply_sounds();
    pl_reply_number("state", game.state);
    pl_reply_number("focus", game.focus);
    PL_REPLY("scores", game.scores, PONG_SIDE_COUNT);
    PL_REPLY("paddles", game.paddles, PONG_SIDE_COUNT);
    PL_REPLY("ball", &game.ball, 1);
}

/* Also after a lost context. */
PL_EXPORT void pl_open_context() {
    pl_take_up_context();
    pl_arena_release(&programs.arena);
    pl_arena_release(&quads.arena);
    programs = (pl_programs){};
    quads = (pl_quads){};
    atlas = pong_atlas_create();
}

PL_EXPORT void pl_draw_game() {
    pl_pixels size = requested_size();
    double scale = 2 * pong_scale(size);
    glViewport(0, 0, (GLsizei)size.x, (GLsizei)size.y);
    glClear(GL_COLOR_BUFFER_BIT);
    pong_add_sprites(&quads, &game);
    pl_quads_draw(&quads, &programs, atlas,
                  (float[]){(float)(size.x / scale), (float)(size.y / scale)});
}
