// What the deferred path's passes hand on.
#ifdef DEFERRED
uniform highp usampler2D surface_guide, surface_glosses, surface_light;

uvec4 pack_received(Received light) {
    // Beyond a half float's range all is white, but the proportions still matter.
    vec3 diffuse = min(light.diffuse, 6e4);
    vec4 specular = light.specular * min(6e4 / (dot(light.specular.rgb, vec3(1)) + 1.0), 1.0);
    return uvec4(packHalf2x16(diffuse.rg), packHalf2x16(diffuse.bb), packHalf2x16(specular.rg), packHalf2x16(specular.ba));
}

Received unpack_received(uvec4 words) {
    return Received(vec3(unpackHalf2x16(words.x), unpackHalf2x16(words.y).x), vec4(unpackHalf2x16(words.z), unpackHalf2x16(words.w)));
}

bool is_covered(ivec2 pixel, float z) {
    uint nearest = texelFetch(surface_guide, clamp(pixel, ivec2(0), textureSize(surface_guide, 0) - 1), 0).x;
    return nearest != 0u && uintBitsToFloat(nearest) > z;
}

// The light was worked out for the surface at each pixel's centre. With multisampling another may
// show in a corner of the pixel: that one is lit on the spot.
Received deferred_lamps(Spot spot, vec3 position) {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec2 guide = texelFetch(surface_guide, pixel, 0).xy;
    float gloss = uintBitsToFloat(texelFetch(surface_glosses, pixel, 0).x), slack = 2.0 * pixel_size(position);
    if (abs(uintBitsToFloat(guide.x) - position.z) < slack && dot(guide_normal(guide), spot.normal) > 0.995 &&
        abs(gloss - spot.gloss) <= 0.05 * abs(gloss))
        return unpack_received(texelFetch(surface_light, pixel, 0));

    Received light = Received(vec3(0), vec4(0));
    float z = position.z + slack;
    bool is_hidden = is_covered(pixel, z) && is_covered(pixel + ivec2(1, 0), z) && is_covered(pixel - ivec2(1, 0), z) &&
                     is_covered(pixel + ivec2(0, 1), z) && is_covered(pixel - ivec2(0, 1), z);
    if (!is_hidden) receive_lamps(light, spot, position);
    return light;
}
#endif
