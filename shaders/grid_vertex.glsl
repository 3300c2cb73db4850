// One triangle over the whole picture, with each corner's line of sight.
uniform mat3 starts, ways;
uniform float depth;
out vec3 start, way;

void main() {
    vec3 corner = vec3(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1);
    start = starts * corner;
    way = ways * corner;
    gl_Position = vec4(corner.xy, depth, 1);
}
