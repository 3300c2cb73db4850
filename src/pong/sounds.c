#include "pong/sounds.h"

#include "core/point.h"

constexpr float LOUDNESS = 0.25F;
/* A sudden start would click. */
constexpr float ATTACK_SECONDS = 0.003F;

/* A tone that glides from one pitch to another, in hertz, while it dies away. */
static const struct {
    float from, to, seconds;
} TONES[] = {
    [PONG_BUTTON_PRESSED] = {520, 1040, 0.14F},
    [PONG_FOCUS_CHANGED] = {660, 660, 0.05F},
    [PONG_BOUNCED] = {460, 420, 0.08F},
    [PONG_SCORED] = {390, 130, 0.45F},
};

pong_sound pong_synthesize(pl_arena *arena, pong_event event) {
    float from = TONES[event.kind].from, to = TONES[event.kind].to,
          seconds = TONES[event.kind].seconds;
    size_t count = (size_t)(seconds * PONG_SAMPLE_RATE);
    pong_sound sound = {{PL_NEW(arena, float, count), PL_NEW(arena, float, count)}, count};
    /* Sine and cosine keep the power the same wherever it is. */
    float pan = (PL_CLAMP(event.at.x / PONG_HALF_WIDTH, -1, 1) + 1) * (float)PL_PI / 4;
    float left = cosf(pan), right = sinf(pan);
    for (size_t i = 0; i < count; i++) {
        float time = (float)i / PONG_SAMPLE_RATE, done = time / seconds;
        float phase = 2 * (float)PL_PI * time * (from + (to - from) * done / 2);
        float envelope = fminf(time / ATTACK_SECONDS, 1) * (1 - done) * (1 - done);
        float level = LOUDNESS * envelope * (sinf(phase) + sinf(3 * phase) / 4);
        sound.channels[PONG_LEFT][i] = level * left;
        sound.channels[PONG_RIGHT][i] = level * right;
    }
    return sound;
}
