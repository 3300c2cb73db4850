// How open the point is to the key light, and to its surroundings.
#ifdef SHADOWED
uniform highp usampler2D shadow_mask;

// The mean of those of the mask's texels that lie on this surface.
vec2 openness() {
    vec2 at = (gl_FragCoord.xy + frame.mask_place.xy) * frame.mask_place.zw;
    float slack = (2.0 * fwidth(view_position.z) + 3.0 * pixel_size(view_position)) / frame.mask_place.w;
    vec3 sum = vec3(0, 0, 1e-20);
    for (int i = 0; i < 9; i++) {
        uvec2 texel = texelFetch(shadow_mask, ivec2(at) + ivec2(i % 3, i / 3) - 1, 0).xy;
        float off = (uintBitsToFloat(texel.x) - view_position.z) / slack;
        sum += vec3(unpackUnorm2x16(texel.y), 1) / (1.0 + off * off * off * off);
    }
    return 1.0 - sum.xy / sum.z;
}
#else
vec2 openness() {
    return vec2(1);
}
#endif

vec3 shade(vec3 base) {
    Spot spot = Spot(shading_normal(), normalize(towards_eye(view_position)), surface_gloss());
    vec2 open = openness();
#ifdef DEFERRED
    Received light = deferred_lamps(spot, view_position);
#else
    Received light = Received(vec3(0), vec4(0));
#ifdef LAMPS
    receive_lamps(light, spot, view_position);
#endif
#endif
    // These two are not in an array: indexing uniforms by a variable halves the speed of software GL.
    receive(light, spot, frame.key, frame.key_color * open.x * (0.7 + 0.3 * open.y));
    receive(light, spot, frame.fill, frame.fill_color * open.y);
    return reflect_light(base, spot, light, open.y);
}

#ifdef STORED
layout(location = 0) out uvec2 guide;
layout(location = 1) out uvec4 stored;

// Blinn-Phong is linear in its light, so three colours tell what any lamps will make of a point:
// what it gives for diffuse light, for specular light, and without them.
void main() {
    vec4 color = base_color();
    vec3 base = color.rgb;
    Spot spot = Spot(shading_normal(), vec3(0), surface_gloss());
    guide = pack_guide(view_position.z, spot.normal);
    stored = uvec4(floatBitsToUint(spot.gloss), 0u, 0u, store_color(base));
    if (is_face && material.lit > 0.0) {
        stored.y = store_color(reflect_light(base, spot, Received(vec3(1), vec4(0)), 0.0) - emitted());
        stored.z = store_color(reflect_light(base, spot, Received(vec3(0), vec4(1)), 0.0) - emitted());
        stored.w = store_color(shade(base));
    }
    cut_holes(color.a);
}
#else
out vec4 pixel_color;

void main() {
    vec4 color = base_color();
    if (is_face && frame.lit * material.lit > 0.0) color.rgb = shade(color.rgb);
    color.a = cut_holes(color.a);
#ifdef PEELED
    if (!is_behind(nearer_layer) || is_behind(this_layer)) discard;
#endif
    pixel_color = vec4(to_srgb(clamp(color.rgb, 0.0, 1.0)) * color.a, color.a);
}
#endif
