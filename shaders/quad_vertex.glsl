// A sprite of src/render/quads.h. Areas are left, top, right, bottom.
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 uvs;
layout(location = 2) in vec4 quad_color;
uniform vec2 half_size;
out vec2 uv;
out vec4 vertex_color;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(mix(place.xy, place.zw, corner) / half_size * vec2(1, -1), 0, 1);
    uv = mix(uvs.xy, uvs.zw, corner);
    vertex_color = quad_color;
}
