// A corner of a marked triangle, or of the quad round a segment, which is as wide at any distance.
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
uniform mat4 model_view;
uniform vec2 radius; // Of a segment, in clip space.
out vec3 view_position;

// Moved along the line of sight, a mark comes out of the surface that it lies on.
vec4 project(vec3 position) {
    vec3 seen = (model_view * vec4(position, 1)).xyz;
    float shift = (is_face ? 1.0 : 6.0) * min(frame.pixel, 0.005);
    return frame.projection * vec4(seen + towards_eye(seen) * shift, 1);
}

// Draws `point` back along the segment until it is before the near plane.
vec4 before_eye(vec4 point, vec4 other) {
    float height = point.z + point.w;
    return height < 0.0 ? mix(point, other, min(height / (height - other.z - other.w), 1.0)) : point;
}

void main() {
    view_position = (model_view * vec4(start, 1)).xyz;
    gl_Position = project(start);
    if (is_face) return;

    vec4 from = before_eye(gl_Position, project(end)), to = before_eye(project(end), gl_Position);
    vec2 along = (to.xy / to.w - from.xy / from.w) / radius;
    along = length(along) > 1e-3 ? normalize(along) : vec2(1, 0);
    vec2 corner = vec2(gl_VertexID / 2, gl_VertexID % 2) * 2.0 - 1.0;
    gl_Position = corner.x < 0.0 ? from : to;
    gl_Position.xy += mat2(along, -along.y, along.x) * corner * radius * gl_Position.w;
}
