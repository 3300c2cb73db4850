// How much of the key light, and of its surroundings, each pixel of the guide is cut off from.
// `model_view` leads to the key light's space. The settings after the first are the strengths of
// the two, and the tile's units in one of the guide's.
out uvec2 mask;

// Gives the share of a disc that is in shadow, and the mean distance to what casts it.
vec2 search(vec3 position, vec3 normal, float radius, float texel, float taps) {
    vec2 sum = vec2(1e-6, 0), way = first_tap;
    for (float tap = stagger; tap < taps; tap++) {
        vec2 aside = (way *= NEXT_TAP) * radius * sqrt(tap / taps);
        vec3 to_blocker = vec3(aside, uintBitsToFloat(look_up(light_guide, position.xy + aside).x) - position.z);
        // What is near the surface's own plane is the surface, or the next facet of it.
        if (to_blocker.z > 0.0 && dot(to_blocker, normal) > texel + 0.1 * length(aside)) sum += vec2(1, to_blocker.z);
    }
    return sum / vec2(taps, sum.x);
}

// A shadow's edge is the softer, the farther it is from what casts it.
float key_shadow(vec3 position, vec3 normal) {
    // Indoors all would be in shadow, so there the light is taken to be indoors too.
    vec3 eye = model_view[3].xyz;
    if (frame.perspective * uintBitsToFloat(look_up(light_guide, eye.xy).x) > max(eye.z, 0.0)) return 0.0;
    float texel = 2.0 / float(textureSize(light_guide, 0).x);
    normal = normalize(mat3(model_view) * normal);
    position = (model_view * vec4(position, 1)).xyz + normal * texel;
    float gap = search(position, normal, 0.05, texel, 0.5 * settings.x).y;
    // A face that is turned away finds nothing above its plane, but its neighbours share its answer.
    return max(search(position, normal, min(1.5 * texel + 0.1 * gap, 0.07), texel, settings.x).x, smoothstep(0.0, 0.25, -normal.z));
}

// The taps reach a fixed share of the picture's height, so it suits any model and any zoom.
float occlusion(vec3 position, vec3 normal) {
    vec2 reach = 0.25 * vec2(frame.projection[0].x / frame.projection[1].y, 1), way = first_tap;
    vec2 texel = 2.0 / vec2(textureSize(guide, 0));
    float sum = 0.0, radius = 0.25 * towards_eye(position).z / frame.projection[1].y;
    for (float tap = stagger; tap < settings.x; tap++) {
        float far = 0.04 + tap / settings.x;
        // A whole number of texels away, or a slope would seem to have steps.
        vec2 there = at + round((way *= NEXT_TAP) * reach * far * far / texel) * texel;
        uvec2 other = look_up(guide, there);
        vec3 to_other = (guide_position(other, there) - position) / radius;
        float span = length(to_other), rise = dot(to_other, normal) / (span + 0.01) - 0.1;
        if (other.x > 0u) sum += max(rise, 0.0) * (1.0 - smoothstep(0.2 + far, 0.5 + 2.5 * far, span));
    }
    return 1.0 - exp(-4.5 * sum / settings.x);
}

void main() {
    uvec2 here = look_up(guide, at);
    mask = uvec2(0);
    if (here.x == 0u) return;
    stagger_taps(3.0);
    vec3 position = guide_position(here, at), normal = guide_normal(here);
    vec2 cut_off = vec2(0);
    if (settings.y > 0.0) cut_off.x = key_shadow(position, normal);
    if (settings.z > 0.0) cut_off.y = occlusion(position, normal);
    mask = uvec2(floatBitsToUint(position.z * settings.w), packUnorm2x16(cut_off * settings.yz));
}
