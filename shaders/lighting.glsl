// What lights give a point, before the material's colours. Every path adds its lights up here.
struct Received {
    vec3 diffuse;
    vec4 specular; // The last is for Fresnel's term: see metallic_roughness.glsl.
};

// A surface's normal and its way to the eye, both of unit length. `gloss` is Blinn-Phong's
// exponent, or else minus the roughness.
struct Spot {
    vec3 normal, to_eye;
    float gloss;
};

// Blinn-Phong.
float highlight(Spot spot, vec3 to_light, float facing) {
    // The normal's cosine with the half vector, whose length is sqrt(2 + 2 cos).
    float halfway = (facing + dot(spot.normal, spot.to_eye)) * inversesqrt(2.0001 + 2.0 * dot(spot.to_eye, to_light));
    // The highlight fades out where the light grazes, in place of ending in a hard line.
    return pow(clamp(halfway, 1e-6, 1.0), spot.gloss) * min(facing * 8.0, 1.0);
}

vec4 microfacet_highlight(Spot spot, vec3 to_light, float facing, vec3 color);

// A white surface that faces a light of colour 1 is white.
void receive(inout Received sum, Spot spot, vec3 to_light, vec3 color) {
    float facing = max(dot(spot.normal, to_light), 0.0);
    sum.diffuse += color * facing;
#ifdef METALLIC_ROUGHNESS
    if (spot.gloss <= 0.0)
        sum.specular += microfacet_highlight(spot, to_light, facing, color);
    else
#endif
    sum.specular.rgb += color * highlight(spot, to_light, facing);
}

// `height` runs from -1, straight down, to 1.
vec3 sky_light(float height) {
    return mix(frame.ground, frame.sky, 0.5 + 0.5 * height);
}
