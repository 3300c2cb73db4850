// Just enough shading to show the shape under a flat colour, whatever the scene's lights are.
float headlight() {
    if (!is_face) return 1.0;
    return 0.55 + 0.45 * max(dot(seen_normal(), vec3(-0.28, 0.36, 0.89)), 0.0);
}
