// Sprites are unlit, so their colours stay in sRGB throughout.
uniform sampler2D atlas;
in vec2 uv;
in vec4 vertex_color;
out vec4 pixel_color;

void main() {
    vec4 texel = texture(atlas, uv);
    pixel_color = vec4(mix(vertex_color.rgb, texel.rgb, 0.5), 1) * (texel.a * vertex_color.a);
}
