// The inverse of pl_normal_pack in src/core/chunk.h, but for the length.
vec3 unpack_normal(vec2 halves) {
    vec2 xy = halves * (65535.0 / 32767.0) - 1.0;
    float z = 1.0 - abs(xy.x) - abs(xy.y);
    return vec3(xy - sign(xy) * max(-z, 0.0), z);
}
