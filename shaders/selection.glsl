uniform float opacity;
out vec4 pixel_color;

void main() {
    pixel_color = vec4(vec3(1, 0.56, 0.05) * headlight(), 1) * opacity;
    cut_holes(base_color().a);
}
