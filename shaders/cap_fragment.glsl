in vec3 view_position;
uniform vec3 color; // sRGB.
out vec4 pixel_color;

void main() {
    if (is_cut_away(view_position)) discard;
    pixel_color = vec4(color, 1);
}
