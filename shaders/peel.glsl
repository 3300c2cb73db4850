// Finds the depth of the nearest clear surface behind the last layer: see src/render/peeling.c.
out uint depth;

void main() {
    if (cut_holes(base_color().a) < 0.002 || !is_behind(nearer_layer)) discard;
    depth = floatBitsToUint(view_position.z);
}
