// Points have no normals, so each is darkened by how far it lies behind its neighbours on screen.
uniform highp sampler2D depths;
in vec2 at;
out vec4 pixel_color;

float depth_at(ivec2 pixel) {
    return texelFetch(depths, clamp(pixel, ivec2(0), textureSize(depths, 0) - 1), 0).x;
}

float view_z(float depth) {
    vec2 scale = frame.projection[2].zw, offset = frame.projection[3].zw;
    float z = 2.0 * depth - 1.0;
    return (offset.x - z * offset.y) / (z * scale.y - scale.x);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), way = ivec2(frame.point_size, 0);
    float depth = depth_at(pixel);
    if (depth == 1.0) discard;
    float z = view_z(depth), step_size = frame.point_size * pixel_size(vec3(0, 0, z)), shade = 0.0;
    for (int side = 0; side < 4; side++) {
        way = ivec2(-way.y, way.x);
        float slope = max(view_z(depth_at(pixel + way)) - z, 0.0) / step_size;
        shade += slope / (slope + 2.0);
    }
    pixel_color = vec4(0, 0, 0, 0.8 * (1.0 - exp(-0.8 * shade)));
}
