// The normal in the world's axes, as the vertices have it: one that points inwards must look wrong.
uniform mat3 to_world;
out vec4 pixel_color;

void main() {
    pixel_color = vec4(0.5 + 0.5 * normalize(to_world * view_normal + 1e-12), 1);
}
