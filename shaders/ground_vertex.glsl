uniform mat4 model_view;
out vec2 at;
out float steepness;

void main() {
    at = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 position = model_view * vec4(2.0 * at - 1.0, 1, 1);
    steepness = -dot(normalize(model_view[2].xyz), normalize(towards_eye(position.xyz)));
    // The scene is all before the ground, which thus needs no room between the near and far planes.
    gl_Position = frame.projection * position * vec4(1, 1, 0, 1);
}
