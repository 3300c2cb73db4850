layout(location = 0) in vec2 position;
uniform mat4 model_view;
out vec3 view_position;

void main() {
    view_position = (model_view * vec4(position, 0, 1)).xyz;
    // A cap comes out of a face that lies in its plane, and the outline out of the cap.
    float shift = (is_face ? 0.3 : 1.5) * min(frame.pixel, 0.01);
    gl_Position = frame.projection * vec4(view_position + towards_eye(view_position) * shift, 1);
}
