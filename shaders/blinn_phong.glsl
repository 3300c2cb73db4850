// The colours of a Blinn-Phong material, in linear light.
vec3 emitted() {
#ifdef ALL_MAPS
    return material.emissive * sample_color(emissive_map, EMISSIVE).rgb;
#else
    return material.emissive;
#endif
}

#ifndef METALLIC_ROUGHNESS
float surface_gloss() {
#ifdef ALL_MAPS
    return max(material.shininess * sample_number(shininess_map, SHININESS, map_uv(SHININESS)), 1.0);
#else
    return material.shininess;
#endif
}

// `open` is how much of the surroundings the point sees.
vec3 reflect_light(vec3 base, Spot spot, Received light, float open) {
    vec3 ambient = base, specular = material.specular;
#ifdef ALL_MAPS
    if (has_map(AMBIENT)) ambient = sample_color(ambient_map, AMBIENT).rgb;
    specular *= sample_color(specular_map, SPECULAR).rgb;
#endif
    vec3 around = base * sky_light(dot(spot.normal, frame.up)) + ambient * material.ambient * frame.ambient;
    return base * light.diffuse + specular * light.specular.rgb + around * open + emitted();
}
#endif
