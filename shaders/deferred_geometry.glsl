// The deferred path's first pass: all that lighting needs to know of the nearest surface.
layout(location = 0) out uvec2 guide;
layout(location = 1) out uint gloss;

void main() {
    guide = pack_guide(view_position.z, shading_normal());
    gloss = floatBitsToUint(surface_gloss());
    cut_holes(base_color().a);
}
