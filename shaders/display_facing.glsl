out vec4 pixel_color;

void main() {
    pixel_color = vec4((gl_FrontFacing ? vec3(0.5, 0.62, 0.9) : vec3(1, 0.1, 0.1)) * headlight(), 1);
}
