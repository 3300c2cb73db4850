// glTF's specular lobe: GGX with Smith's height-correlated masking.
#ifdef METALLIC_ROUGHNESS
float schlick_weight(float cosine) {
    float rest = clamp(1.0 - cosine, 0.0, 1.0), squared = rest * rest;
    return squared * squared * rest;
}

// Gives the light that a perfect mirror's facets would reflect, and how much of it is at a grazing
// angle. The formula's 1 / pi is left out, as it is for diffuse light.
vec4 microfacet_highlight(Spot spot, vec3 to_light, float facing, vec3 color) {
    // Roughness is perceptual, and GGX wants its square. The floor keeps a highlight a pixel wide.
    float alpha = max(spot.gloss * spot.gloss, 0.004), alpha2 = alpha * alpha;
    vec3 halfway = normalize(to_light + spot.to_eye + 1e-9);
    float aligned = max(dot(spot.normal, halfway), 0.0), seen = max(dot(spot.normal, spot.to_eye), 1e-4);
    float spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
    float masking = facing * sqrt(mix(seen * seen, 1.0, alpha2)) + seen * sqrt(mix(facing * facing, 1.0, alpha2));
    vec3 reflected = color * (alpha2 / (spread * spread) * 0.5 / masking * facing);
    return vec4(reflected, dot(reflected, vec3(1)) * schlick_weight(dot(halfway, spot.to_eye)));
}
#endif
