// Section planes in view space. Those that are not in use are zero.
uniform vec4 cuts[6];

// The allowance is a few times the rounding, so that a face in a plane does not flicker.
bool is_cut_away(vec3 position) {
    float height = 0.0;
    for (int i = 0; i < 6; i++) height = max(height, dot(cuts[i], vec4(position, 1)));
    return height > 1e-6 * (length(position) + 0.1);
}
