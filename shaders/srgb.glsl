// The transfer function of IEC 61966-2-1.
vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((abs(srgb) + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 to_srgb(vec3 linear) {
    vec3 curve = 1.055 * pow(abs(linear), vec3(1.0 / 2.4)) - 0.055;
    return mix(linear * 12.92, curve, step(0.0031308, linear));
}
