// What is the same for a whole picture. Everything is in view space.
layout(std140) uniform Frame {
    mat4 projection;
    vec4 lights[2]; // The direction towards the light, and its intensity.
    float lit, perspective, point_size;
    float pixel;      // Its size at a depth of 1, or at any depth if orthographic.
    float back_shift; // How far to set back what faces away, in pixels.
} frame;

// False for lines and points, which have no normals.
uniform bool is_face;

vec3 towards_eye(vec3 position) {
    return frame.perspective > 0.0 ? -position : vec3(0, 0, 1);
}
