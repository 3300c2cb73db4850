// The depths of two layers of clear surfaces. One that is the same everywhere is a single texel.
#ifdef PEELED
uniform highp usampler2D nearer_layer, this_layer;

bool is_behind(highp usampler2D layer) {
    uint z = texelFetch(layer, min(ivec2(gl_FragCoord.xy), textureSize(layer, 0) - 1), 0).x;
    return view_position.z < uintBitsToFloat(z) - 0.05 * pixel_size(view_position);
}
#endif
