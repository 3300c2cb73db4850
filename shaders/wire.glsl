uniform vec4 ink; // Premultiplied sRGB.
out vec4 pixel_color;

void main() {
    base_color(); // For what it discards.
    pixel_color = ink;
}
