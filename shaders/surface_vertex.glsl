layout(location = 0) in vec3 position;
layout(location = 1) in vec2 packed_normal;
uniform mat4 model_view;
uniform mat3 normal_matrix;
out vec3 view_position, view_normal;

#ifdef TEXTURED
layout(location = 2) in vec2 mesh_uv;
out vec2 uv;
#endif
#ifdef COLORED
layout(location = 3) in vec4 srgb_color;
out vec4 vertex_color;
#endif

void main() {
    view_position = (model_view * vec4(position, 1)).xyz;
    view_normal = normalize(normal_matrix * unpack_normal(packed_normal));

    // A shift along the line of sight changes only the depth: lines come out of the faces that
    // they lie on, and a back face goes behind its twin.
    vec3 to_eye = towards_eye(view_position);
    float shift = is_face ? -frame.back_shift * step(dot(view_normal, to_eye), 0.0) : 1.5;
    vec3 drawn = view_position + to_eye * (shift * min(frame.pixel, 0.01));
#ifdef WIDE
    // WebGL's lines are one pixel wide, so each is drawn at every pixel of a square.
    int width = int(frame.line_width);
    drawn.xy += (vec2(gl_InstanceID % width, gl_InstanceID / width) - 0.5 * (frame.line_width - 1.0)) * pixel_size(drawn);
#endif
    gl_Position = frame.projection * vec4(drawn, 1);
    gl_PointSize = frame.point_size;

#ifdef TEXTURED
    uv = mesh_uv;
#endif
#ifdef COLORED
    vertex_color = vec4(to_linear(srgb_color.rgb), srgb_color.a);
#endif
}
