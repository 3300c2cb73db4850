// glTF's material, in a photographer's tent that the ambient light makes bright.
#ifdef METALLIC_ROUGHNESS
#ifdef ALL_MAPS
uniform sampler2D metallic_map, roughness_map, occlusion_map;
#endif

// A glowing disc, blurred without gain or loss of light. Lengths are chords of the unit sphere.
float softbox(vec3 way, vec3 center, float radius, float blur) {
    float width = length(vec2(radius, 0.8 * blur)), edge = min(blur + 0.03, width);
    return radius * radius / (width * width) * (1.0 - smoothstep(width - edge, width + edge, distance(way, center)));
}

// What comes from `way`, averaged over a lobe. A `blur` of 1 is a matt surface's.
vec3 environment(vec3 way, float blur) {
    float boxes = 10.0 * softbox(way, frame.up, 0.4, blur) +
                  11.0 * softbox(way, vec3(-0.8, 0.36, 0.48), 0.3, blur) +
                  10.0 * softbox(way, vec3(0.93, 0.26, -0.26), 0.33, blur) +
                  12.0 * softbox(way, vec3(0.36, 0.1, 0.93), 0.4, blur);
    return 2.4 * sky_light(clamp(dot(way, frame.up) / (0.15 + 0.85 * blur), -1.0, 1.0)) + frame.sky * boxes;
}

// Khronos's PBR Neutral: colours below the knee are kept as they are, less a dielectric's 4% of
// reflection. Above it they are compressed, and pale towards white.
vec3 tone_map(vec3 color) {
    const float KNEE = 0.76, ROOM = 1.0 - KNEE;
    float least = min(min(color.r, color.g), min(color.b, 0.08));
    color -= least - least * least / 0.16;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE) return color;
    float squeezed = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM);
    return mix(vec3(squeezed), color * squeezed / peak, 1.0 / (1.0 + 0.15 * (peak - squeezed)));
}

float surface_gloss() {
    float roughness = material.roughness;
#ifdef ALL_MAPS
    roughness *= sample_number(roughness_map, ROUGHNESS, map_uv(ROUGHNESS));
#endif
    return -clamp(roughness, 0.0, 1.0);
}

// `open` is how much of the surroundings the point sees.
vec3 reflect_light(vec3 base, Spot spot, Received light, float open) {
    float metallic = material.metallic, roughness = -spot.gloss;
#ifdef ALL_MAPS
    metallic *= sample_number(metallic_map, METALLIC, map_uv(METALLIC));
    open *= sample_number(occlusion_map, OCCLUSION, map_uv(OCCLUSION));
#endif
    vec3 matt = base * (1.0 - metallic), head_on = mix(vec3(0.04), base, metallic);
    float grazing = light.specular.a / (dot(light.specular.rgb, vec3(1)) + 1e-9);
    vec3 direct = matt * light.diffuse + mix(head_on, vec3(1), grazing) * light.specular.rgb;

    // A rough surface's lobe leans towards its normal, and its rim is less of a mirror.
    float blur = roughness * roughness;
    vec3 lobe = normalize(mix(reflect(-spot.to_eye, spot.normal), spot.normal, blur));
    vec3 mirrored = mix(head_on, max(head_on, 1.0 - roughness), schlick_weight(dot(spot.normal, spot.to_eye)));
    vec3 around = matt * (1.0 - mirrored) * environment(spot.normal, 1.0) + mirrored * environment(lobe, blur);
    return tone_map(direct + around * open + emitted());
}
#endif
