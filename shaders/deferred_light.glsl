// The deferred path's second pass: the lamps of each pixel's tile, once for each pixel.
in vec2 at;
out uvec4 received;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 guide = texelFetch(surface_guide, pixel, 0).xy;
    Received light = Received(vec3(0), vec4(0));
    if (guide.x != 0u) {
        vec3 position = guide_position(guide, at);
        float gloss = uintBitsToFloat(texelFetch(surface_glosses, pixel, 0).x);
        receive_lamps(light, Spot(guide_normal(guide), normalize(towards_eye(position)), gloss), position);
    }
    received = pack_received(light);
}
