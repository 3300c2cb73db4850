// A checker of 16 by 16 for each repeat of the UVs. It reddens along u and greens along v, and each
// square has a mark in its corner of least u and v, with the longer arm along u: mirroring shows.
out vec4 pixel_color;

#ifdef TEXTURED
// The mean over a pixel of a wave that is 1 and -1 by turns: the slope of its integral.
vec2 square_wave(vec2 at, vec2 pixel) {
    vec2 before = abs(fract((at - 0.5 * pixel) / 2.0) - 0.5);
    vec2 after = abs(fract((at + 0.5 * pixel) / 2.0) - 0.5);
    return 2.0 * (before - after) / pixel;
}

float box(vec2 at, vec2 pixel, vec2 low, vec2 high) {
    vec2 inside = clamp(min(at - low, high - at) / pixel + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

vec3 checker() {
    vec2 at = 16.0 * uv, pixel = fwidth(at) + 1e-4, within = fract(at);
    vec2 wave = square_wave(at, pixel), place = (floor(16.0 * fract(uv)) + 0.5) / 16.0;
    float is_light = 0.5 + 0.5 * wave.x * wave.y;
    vec3 hue = vec3(0.15 + 0.8 * place, 0.85 - 0.45 * max(place.x, place.y));
    float mark = max(box(within, pixel, vec2(0.15), vec2(0.65, 0.25)),
                     box(within, pixel, vec2(0.15), vec2(0.25, 0.42)));
    mark *= 1.0 - smoothstep(0.08, 0.2, max(pixel.x, pixel.y));
    return mix(0.75 * hue, mix(hue, vec3(1), 0.7), mix(is_light, 1.0 - is_light, 0.7 * mark));
}
#else
vec3 checker() {
    return vec3(0.5);
}
#endif

void main() {
    pixel_color = vec4(checker() * headlight(), 1);
}
