in vec3 view_position, view_normal;
out vec4 pixel_color;
#ifdef COLORED
in vec4 vertex_color;
#endif

vec4 base_color() {
    vec4 color = vec4(material.diffuse, material.opacity);
#ifdef COLORED
    color = vec4(material.covered_diffuse, material.opacity) * vertex_color;
#elif defined(TEXTURED)
    if (material.maps[DIFFUSE].present > 0.0) color.rgb = material.covered_diffuse;
#endif
#ifdef TEXTURED
    vec4 texel = sample_color(diffuse_map, DIFFUSE);
    color *= vec4(texel.rgb, mix(1.0, texel.a, material.diffuse_has_alpha));
#endif
#ifdef ALL_MAPS
    color.a *= clamp(sample_number(opacity_map, OPACITY, map_uv(OPACITY)), 0.0, 1.0);
#endif
    return color;
}

vec3 shade(vec3 base) {
    Surface surface = Surface(material.ambient * base, base, material.specular, material.emissive,
                              material.shininess);
    // The side that is seen is the side that is lit, whatever the winding or the normals say.
    vec3 seen_side = cross(dFdx(view_position) * 1e6, dFdy(view_position) * 1e6);
    vec3 normal = normalize(view_normal + 1e-12) * (dot(view_normal, seen_side) < 0.0 ? -1.0 : 1.0);
#ifdef ALL_MAPS
    normal = bump(normal, view_position);
    if (material.maps[AMBIENT].present > 0.0)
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
#ifdef CUT_OUT
    if (color.a < 0.5) discard;
    color.a = 1.0;
#endif
    pixel_color = vec4(to_srgb(clamp(color.rgb, 0.0, 1.0)) * color.a, color.a);
}
