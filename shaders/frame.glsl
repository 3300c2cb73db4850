// What is the same for a whole picture. Everything is in view space.
layout(std140) uniform Frame {
    mat4 projection;
    vec3 key, key_color, fill, fill_color; // The ways towards two lights, and their colours.
    vec3 sky, ground;                      // Ambient light from above and from below.
    float ambient;                         // What a material's own ambient colour counts for.
    vec3 up;
    float lit, perspective, point_size, line_width;
    float pixel;      // Its size at a depth of 1, or at any depth if orthographic.
    float back_shift; // How far to set back what faces away, in pixels.
    float green;      // 1 if a normal map's green is up in the image, and -1 if down.
    vec4 mask_place;  // Takes a pixel to the shadow mask's: an offset, and then a scale.
} frame;

// False for lines and points, which have no normals.
uniform bool is_face;

vec3 towards_eye(vec3 position) {
    return frame.perspective > 0.0 ? -position : vec3(0, 0, 1);
}

float pixel_size(vec3 position) {
    return frame.pixel * towards_eye(position).z;
}
