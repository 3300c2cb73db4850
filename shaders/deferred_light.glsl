// The deferred path's second pass: the lamps that may reach each pixel, once for each pixel.
in vec2 at;
#ifdef STORED
out vec4 pixel_color;
#else
out uvec4 received;
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 guide = texelFetch(surface_guide, pixel, 0).xy;
    if (guide.x == 0u) discard;
    uvec4 stored = texelFetch(surface_glosses, pixel, 0);
    vec3 position = guide_position(guide, at);
    Received light = Received(vec3(0), vec4(0));
    receive_lamps(light, Spot(guide_normal(guide), normalize(towards_eye(position)), uintBitsToFloat(stored.x)), position);
#ifdef STORED
    vec3 color = stored_color(stored.y) * light.diffuse + stored_color(stored.z) * light.specular.rgb + stored_color(stored.w);
    pixel_color = vec4(to_srgb(clamp(color, 0.0, 1.0)), 1);
#else
    received = pack_received(light);
#endif
}
