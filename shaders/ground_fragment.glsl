uniform sampler2D ground;
in vec2 at;
in float steepness;
out vec4 pixel_color;

void main() {
    vec2 way = 0.5 / vec2(textureSize(ground, 0));
    float shade = 0.0;
    for (int i = 0; i < 4; i++) shade += texture(ground, at + (way = vec2(-way.y, way.x))).x;
    // It fades as the eye sinks to the ground's level.
    pixel_color = vec4(0, 0, 0, 0.25 * shade * clamp(12.0 * steepness, 0.0, 1.0));
}
