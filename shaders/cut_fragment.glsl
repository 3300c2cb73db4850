// Follows any shader of the scene's surfaces, whose main has been renamed. It discards last, since
// that shader may take derivatives.
#undef main
centroid in vec3 cut_position;

void main() {
    uncut_main();
    if (is_cut_away(cut_position)) discard;
}
