out vec4 pixel_color;

vec3 shade(vec3 base) {
    Surface surface = Surface(material.ambient * base, base, material.specular, material.emissive,
                              material.shininess);
    vec3 normal = seen_normal();
#ifdef ALL_MAPS
    normal = bump(normal, view_position);
    if (has_map(AMBIENT))
        surface.ambient = material.ambient * sample_color(ambient_map, AMBIENT).rgb;
    surface.specular *= sample_color(specular_map, SPECULAR).rgb;
    surface.emissive *= sample_color(emissive_map, EMISSIVE).rgb;
    surface.shininess = max(surface.shininess * sample_number(shininess_map, SHININESS, map_uv(SHININESS)), 1.0);
#endif
    return blinn_phong(surface, normal, normalize(towards_eye(view_position)));
}

void main() {
    vec4 color = base_color();
    if (is_face && frame.lit * material.lit > 0.0) color.rgb = shade(color.rgb);
    pixel_color = vec4(to_srgb(clamp(color.rgb, 0.0, 1.0)) * color.a, color.a);
}
