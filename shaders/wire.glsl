uniform vec4 ink; // Premultiplied sRGB.
out vec4 pixel_color;

void main() {
    pixel_color = ink;
}
