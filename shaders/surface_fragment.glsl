out vec4 pixel_color;

vec3 shade(vec3 base) {
    Spot spot = Spot(shading_normal(), normalize(towards_eye(view_position)), surface_gloss());
    vec2 open = vec2(1); // To the key light, and to the surroundings.
#ifdef DEFERRED
    Received light = deferred_lamps(spot, view_position);
#else
    Received light = Received(vec3(0), vec4(0));
#ifdef LAMPS
    receive_lamps(light, spot, view_position);
#endif
#endif
    // These two are not in an array: indexing uniforms by a variable halves the speed of software GL.
    receive(light, spot, frame.key, frame.key_color * open.x);
    receive(light, spot, frame.fill, frame.fill_color * open.y);
    return reflect_light(base, spot, light, open.y);
}

void main() {
    vec4 color = base_color();
    if (is_face && frame.lit * material.lit > 0.0) color.rgb = shade(color.rgb);
    pixel_color = vec4(to_srgb(clamp(color.rgb, 0.0, 1.0)) * color.a, color.a);
}
