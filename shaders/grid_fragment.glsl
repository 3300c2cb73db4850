// The ground is z = 0, and lengths are in cells.
in vec2 at;
uniform mat3 starts, ways; // From the screen to a line of sight.
uniform vec3 pool;  // The middle of what is drawn, and its radius.
uniform vec3 axes;  // Where the file's origin is, and 1 if Z is up.
uniform vec3 style; // How small the cells have become, from 0 to 1; the opacity; a line's width.
uniform vec3 ink;
out vec4 pixel_color;

// How much of this pixel a line covers, that is so far off in each direction.
vec2 coverage(vec2 offset, vec2 pixel) {
    return clamp(0.5 + 0.5 * style.z - abs(offset) / pixel, 0.0, 1.0);
}

// Lines that come within a few pixels of each other fade, before they can make a moire.
float lines(vec2 spot, vec2 pixel, float every) {
    vec2 covered = coverage(spot - every * round(spot / every), pixel) *
                   smoothstep(2.0, 8.0, every / (pixel * style.z));
    return max(covered.x, covered.y);
}

void main() {
    vec3 start = starts * vec3(at, 1), way = ways * vec3(at, 1);
    float along = -start.z / way.z;
    vec2 spot = start.xy + along * way.xy;
    vec2 dx = dFdx(spot), dy = dFdy(spot), pixel = sqrt(dx * dx + dy * dy) + 1e-12;
    float away = distance(spot, pool.xy) / pool.z;
    if (!(away < 1.0) || along * frame.perspective < 0.0) discard;

    // Zooming out, the strong lines come to look as the fine ones did, and then take their place.
    float opacity = max(lines(spot, pixel, 1.0) * mix(0.2, 0.08, style.x),
                        lines(spot, pixel, 10.0) * mix(0.36, 0.24, style.x));
    vec4 color = vec4(ink, 1) * opacity;
    vec2 on_axis = 0.7 * coverage(spot - axes.xy, pixel);
    color = mix(color, vec4(0.89, 0.29, 0.29, 1), on_axis.y);
    color = mix(color, axes.z > 0.0 ? vec4(0.24, 0.68, 0.38, 1) : vec4(0.3, 0.48, 0.95, 1), on_axis.x);
    pixel_color = color * (style.y * (1.0 - smoothstep(0.25, 1.0, away)));
}
