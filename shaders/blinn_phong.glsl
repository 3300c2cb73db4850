// Blinn-Phong, in linear light.
struct Surface {
    vec3 ambient, diffuse, specular, emissive;
    float shininess;
};

// `normal` and `to_eye` are of unit length.
vec3 blinn_phong(Surface surface, vec3 normal, vec3 to_eye) {
    vec3 color = surface.ambient + surface.emissive;
    for (int i = 0; i < 2; i++) {
        vec3 to_light = frame.lights[i].xyz;
        float facing = max(dot(normal, to_light), 0.0);
        float highlight = pow(max(dot(normal, normalize(to_light + to_eye)), 1e-6), surface.shininess);
        // The highlight fades out where the light grazes, in place of ending in a hard line.
        color += frame.lights[i].w *
                 (surface.diffuse * facing + surface.specular * highlight * min(facing * 8.0, 1.0));
    }
    return color;
}
