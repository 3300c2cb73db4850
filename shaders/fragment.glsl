// What every shader of the scene's surfaces starts from.
in vec3 view_position, view_normal;
#ifdef COLORED
in vec4 vertex_color;
#endif

vec4 base_color() {
    vec4 color = vec4(material.diffuse, material.opacity);
#ifdef COLORED
    color = vec4(material.covered_diffuse, material.opacity) * vertex_color;
#elif defined(TEXTURED)
    if (has_map(DIFFUSE)) color.rgb = material.covered_diffuse;
#endif
#ifdef TEXTURED
    vec4 texel = sample_color(diffuse_map, DIFFUSE);
#ifdef AVERAGED
    color = vec4(material.covered_diffuse, material.opacity);
    texel.rgb = 0.5 * (texel.rgb + vertex_color.rgb);
#endif
    color *= vec4(texel.rgb, mix(1.0, texel.a, material.diffuse_has_alpha));
#endif
#ifdef ALL_MAPS
    color.a *= clamp(sample_number(opacity_map, OPACITY, map_uv(OPACITY)), 0.0, 1.0);
#endif
    return color;
}

// Gives the opacity of what is left. Call it last: derivatives, and with them mipmaps, are undefined
// beside a pixel that has been discarded.
float cut_holes(float opacity) {
#ifdef CUT_OUT
    if (opacity < material.alpha_cutoff) discard;
    opacity = 1.0;
#endif
    return opacity;
}

// The face's own normal, towards the eye, of any length.
vec3 seen_side() {
    return cross(dFdx(view_position) * 1e6, dFdy(view_position) * 1e6);
}

// The side that is seen is the side that is lit, whatever the winding or the normals say.
vec3 seen_normal() {
    return normalize(view_normal + 1e-12) * (dot(view_normal, seen_side()) < 0.0 ? -1.0 : 1.0);
}
