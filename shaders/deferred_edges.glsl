// Puts what the deferred path lit into the picture, with its depths, and blurs each edge along
// itself in place of multisampling.
uniform sampler2D lit_surfaces;
uniform highp usampler2D surface_guide;
out vec4 pixel_color;

vec4 lit_at(vec2 offset) {
    vec2 size = vec2(textureSize(lit_surfaces, 0));
    return textureLod(lit_surfaces, clamp(gl_FragCoord.xy + offset, vec2(0.5), size - 0.5) / size, 0.0);
}

// With the alpha, so that a dark outline is an edge too.
float level_at(float x, float y) {
    return dot(lit_at(vec2(x, y)), vec4(0.2, 0.6, 0.1, 0.5));
}

void main() {
    vec4 corners = vec4(level_at(-0.5, -0.5), level_at(0.5, -0.5), level_at(-0.5, 0.5), level_at(0.5, 0.5));
    if (corners == vec4(0)) discard;
    vec2 along = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    along *= step(0.08, length(along)) * 0.6 / (max(abs(along.x), abs(along.y)) + 1e-6);
    pixel_color = 0.5 * (lit_at(along) + lit_at(-along));

    uint z = texelFetch(surface_guide, ivec2(gl_FragCoord.xy), 0).x;
    vec4 clip = frame.projection * vec4(0, 0, uintBitsToFloat(z), 1);
    gl_FragDepth = z == 0u ? 1.0 : 0.5 + 0.5 * clip.z / clip.w;
}
