// Blinn-Phong, in linear light.
struct Surface {
    vec3 ambient, diffuse, specular, emissive;
    float shininess;
};

// `normal` and `to_eye` are of unit length.
vec3 reflected(Surface surface, vec3 normal, vec3 to_eye, vec4 light) {
    float facing = max(dot(normal, light.xyz), 0.0);
    // The normal's cosine with the half vector, whose length is sqrt(2 + 2 cos).
    float halfway = (facing + dot(normal, to_eye)) * inversesqrt(2.0 + 2.0 * dot(to_eye, light.xyz));
    // The highlight fades out where the light grazes, in place of ending in a hard line.
    float highlight = pow(clamp(halfway, 1e-6, 1.0), surface.shininess) * min(facing * 8.0, 1.0);
    return surface.diffuse * (light.w * facing) + surface.specular * (light.w * highlight);
}

// Not a loop: indexing uniforms by a variable halves the speed of software GL.
vec3 blinn_phong(Surface surface, vec3 normal, vec3 to_eye) {
    return surface.ambient + surface.emissive +
           reflected(surface, normal, to_eye, frame.lights[0]) +
           reflected(surface, normal, to_eye, frame.lights[1]);
}
