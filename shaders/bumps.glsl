// Normal and height maps. The tangents come from screen-space derivatives, so meshes need none
// and mirrored UVs come out right.
#ifdef ALL_MAPS

// `tilt` is along u, along v and out of the surface.
vec3 tilt_normal(vec3 normal, vec3 position, int role, vec3 tilt) {
#ifdef METALLIC_ROUGHNESS
    // glTF reverses a back face's whole normal, so a bump in front is a dent behind.
    if (dot(view_normal, normal) < 0.0) tilt.xy = -tilt.xy;
#endif
    vec2 uv_dx = dFdx(map_uv(role)), uv_dy = dFdy(map_uv(role));
    vec3 dx = dFdx(position), dy = dFdy(position);
    float unit = max(length(dx), length(dy)) + 1e-30;
    vec3 across_y = cross(dy / unit, normal), across_x = cross(normal, dx / unit);
    vec3 along_u = across_y * uv_dx.x + across_x * uv_dy.x;
    vec3 along_v = -(across_y * uv_dx.y + across_x * uv_dy.y); // map_uv runs downwards.
    vec3 tilted = tilt.z * normal + tilt.x * along_u / (length(along_u) + 1e-30)
                                  + tilt.y * along_v / (length(along_v) + 1e-30);
    return dot(tilted, tilted) > 1e-6 ? normalize(tilted) : normal;
}

vec3 stored_tilt(sampler2D map, int role) {
    vec3 tilt = texture(map, map_uv(role)).xyz * 2.0 - 1.0;
    return vec3(tilt.xy * vec2(1, frame.green) * material.bump_strength, max(tilt.z, 0.01));
}

// At a strength of 1, white stands a hundredth of the image's width above black.
vec3 height_tilt() {
    vec2 at = map_uv(BUMP);
    vec2 reach = max(1.0 / vec2(textureSize(bump_map, 0)), fwidth(at) * 0.5);
    vec2 across = vec2(reach.x, 0), down = vec2(0, reach.y);
    vec2 fall = vec2(sample_number(bump_map, BUMP, at - across) - sample_number(bump_map, BUMP, at + across),
                     sample_number(bump_map, BUMP, at + down) - sample_number(bump_map, BUMP, at - down));
    return vec3(fall / (2.0 * reach) * 0.01 * material.bump_strength, 1);
}

vec3 bump(vec3 normal, vec3 position) {
    if (has_map(NORMAL))
        return tilt_normal(normal, position, NORMAL, stored_tilt(normal_map, NORMAL));
    if (!has_map(BUMP)) return normal;
    vec3 tilt = material.bump_is_normal_map > 0.0 ? stored_tilt(bump_map, BUMP) : height_tilt();
    return tilt_normal(normal, position, BUMP, tilt);
}
#endif

vec3 shading_normal() {
#ifdef ALL_MAPS
    return bump(seen_normal(), view_position);
#else
    return seen_normal();
#endif
}
