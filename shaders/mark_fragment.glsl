uniform vec4 color; // sRGB, not premultiplied.
in vec3 view_position;
out vec4 pixel_color;

void main() {
    // A little shading keeps the shape of a solid that is marked all over.
    vec3 normal = cross(dFdx(view_position) * 1e6, dFdy(view_position) * 1e6);
    float facing = is_face ? abs(dot(normalize(normal + 1e-12), vec3(-0.36, 0.48, 0.8))) : 1.0;
    pixel_color = vec4(color.rgb * mix(0.7, 1.0, facing), 1) * color.a;
}
