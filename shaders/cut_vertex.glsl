// Follows surface_vertex.glsl, whose main has been renamed. Without `centroid`, a triangle that is
// seen edge-on would be judged far outside itself, and leave specks where it was cut away.
#undef main
centroid out vec3 cut_position;

void main() {
    uncut_main();
    cut_position = view_position;
}
