// The lights beyond the key and the fill: see src/render/lights.c.
#ifdef LAMPS
struct Lamp {
    vec4 place; // A position and 1, or the direction towards it and 0.
    vec4 color; // With 1 / range squared.
    vec4 cone;  // Its dot with (the way to the lamp, 1) is 0 at the outer angle and 1 at the inner.
};

layout(std140) uniform Lamps {
    Lamp lamps[256];
    int lamp_count;
};

void receive_lamp(inout Received sum, Spot spot, vec3 position, Lamp lamp) {
    vec3 way = lamp.place.xyz - position * lamp.place.w;
    float squared = max(dot(way, way), 1e-24), reach = squared * lamp.color.w;
    if (reach >= 1.0) return;
    way *= inversesqrt(squared);
    float cone = clamp(dot(lamp.cone, vec4(way, 1)), 0.0, 1.0);
    receive(sum, spot, way, lamp.color.rgb * (cone * cone * (1.0 - reach * reach) / squared));
}

#ifdef TILED
// Two texels with a bit for each lamp that may reach a place: first a row of them for each of 64
// slices of depth, then one pair for each tile of 32 by 32 pixels.
uniform highp usampler2D lamp_tiles;

void receive_lamps(inout Received sum, Spot spot, vec3 position) {
    ivec2 tile = ivec2(gl_FragCoord.xy) / 32 * ivec2(2, 1) + ivec2(0, 64);
    int slice = clamp(int(-position.z * 64.0), 0, 63);
    uvec4 words;
    for (int word = 0; word * 32 < lamp_count; word++, words = words.yzwx) {
        if (word % 4 == 0)
            words = texelFetch(lamp_tiles, tile + ivec2(word / 4, 0), 0) & texelFetch(lamp_tiles, ivec2(word / 4, slice), 0);
        for (uint bits = words.x; bits != 0u; bits &= bits - 1u) {
            // GLSL ES 3.00 cannot find the lowest bit, but a float's exponent can.
            int lowest = (floatBitsToInt(float(bits & ~(bits - 1u))) >> 23) - 127;
            receive_lamp(sum, spot, position, lamps[word * 32 + lowest]);
        }
    }
}
#else
void receive_lamps(inout Received sum, Spot spot, vec3 position) {
    for (int i = 0; i < lamp_count; i++) receive_lamp(sum, spot, position, lamps[i]);
}
#endif
#endif
