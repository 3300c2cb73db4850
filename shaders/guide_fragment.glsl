out uvec2 guide;

void main() {
    base_color(); // For what it discards.
    guide = pack_guide(view_position.z, seen_normal());
}
