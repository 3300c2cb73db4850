// A guide is a picture of view-space depths and normals, in two words a pixel. 0 is no surface.
uvec2 pack_guide(float z, vec3 normal) {
    return uvec2(floatBitsToUint(z), packSnorm2x16(normalize(normal + vec3(0, 0, 1)).xy));
}

vec3 guide_normal(uvec2 guide) {
    vec2 xy = unpackSnorm2x16(guide.y);
    return reflect(vec3(0, 0, -1), vec3(xy, sqrt(max(1.0 - dot(xy, xy), 0.0))));
}

// `at` runs from -1 to 1 across the picture.
vec3 guide_position(uvec2 guide, vec2 at) {
    float z = uintBitsToFloat(guide.x);
    vec4 on_axis = frame.projection * vec4(0, 0, z, 1);
    return vec3((at * on_axis.w - on_axis.xy) / vec2(frame.projection[0].x, frame.projection[1].y), z);
}
