// A colour from 0 to 1 in a word: ten bits for the root of each channel.
#ifdef STORED
uint store_color(vec3 color) {
    uvec3 levels = uvec3(sqrt(clamp(color, 0.0, 1.0)) * 1023.0 + 0.5);
    return levels.r | levels.g << 10 | levels.b << 20;
}

vec3 stored_color(uint word) {
    vec3 root = vec3(uvec3(word, word >> 10, word >> 20) & 1023u) / 1023.0;
    return root * root;
}
#endif
