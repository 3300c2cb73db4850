// For passes that look round each pixel: see src/render/shadows.c.
uniform highp usampler2D guide, light_guide;
uniform mat4 model_view;
uniform vec4 settings; // The first is the number of taps.
in vec2 at;

// `at` runs from -1 to 1. Beyond that there is no surface.
uvec2 look_up(highp usampler2D map, vec2 at) {
    return max(abs(at.x), abs(at.y)) < 1.0 ? textureLod(map, 0.5 + 0.5 * at, 0.0).xy : uvec2(0);
}

// Each tap of a sunflower's spiral is a golden angle on from the last.
const mat2 NEXT_TAP = mat2(-0.73737, 0.67549, -0.67549, -0.73737);

// The pixels of each square of `side` by `side` take different taps, and their reader averages them.
float stagger;
vec2 first_tap;

void stagger_taps(float side) {
    vec2 cell = mod(floor(gl_FragCoord.xy), side);
    stagger = (cell.x + side * cell.y + 0.5) / (side * side);
    first_tap = cos(stagger * 31.416 + vec2(0, 1.571));
}
