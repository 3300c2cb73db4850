// The transfer function of IEC 61966-2-1.
vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((abs(srgb) + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

// The curve is a least-squares fit, good to a fifth of a level: software GL is slow at powers.
vec3 to_srgb(vec3 linear) {
    vec3 root = sqrt(abs(linear));
    vec3 curve = 0.825301 * root + 0.305826 * sqrt(root) - 0.052998 * linear - 0.078664;
    return mix(linear * 12.92, curve, step(0.0031308, linear));
}
