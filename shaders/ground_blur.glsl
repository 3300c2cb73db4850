// The ground's shadow, from the heights of the scene's underside. What is low darkens the ground
// right under it, and what is high spreads its shade, as far as the second setting.
out float shade;

void main() {
    stagger_taps(2.0);
    vec2 way = first_tap, sum = vec2(0);
    for (float tap = stagger; tap < settings.x; tap++) {
        float far = tap / settings.x, radius = settings.y * far;
        float height = 1.0 - uintBitsToFloat(look_up(light_guide, at + (way *= NEXT_TAP) * radius).x);
        sum += vec2(1.0 - smoothstep(0.0, 0.02 + 3.0 * radius + 0.6 * settings.y, height), 1) * (1.0 - far);
    }
    shade = 0.75 * sum.x / sum.y * (1.0 - smoothstep(0.8, 0.96, length(at)));
}
