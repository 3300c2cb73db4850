#include "scene/handles.h"

#include "scene/sight.h"

/* A normal that is foreshortened to less than this share points too straight at the eye to follow.
 */
constexpr double LEAST_SLANT = 0.25;

pl_section pl_section_make(pl_point point, pl_point normal, pl_point x) {
    normal = pl_unit(normal);
    bool square = pl_length(x) > 0 && fabs(pl_dot(x, normal)) < 1e-6;
    return (pl_section){{point, normal}, square ? pl_unit(x) : pl_across(normal)};
}

pl_section_frame pl_section_frame_of(const pl_section *section, pl_box scene) {
    pl_point normal = section->plane.normal, y = pl_cross(normal, section->x);
    double height = pl_plane_height(section->plane, pl_box_center(scene)),
           reach = pl_box_reach(scene, normal), margin = 0.04 * pl_box_diagonal(scene);
    pl_point middle = pl_step(pl_box_center(scene), normal, -height),
             arm_x = pl_scale(section->x, pl_box_reach(scene, section->x) + margin),
             arm_y = pl_scale(y, pl_box_reach(scene, y) + margin);
    pl_section_frame frame = {.handles = {middle, pl_add(middle, arm_x), pl_add(middle, arm_y)},
                              .range = {height - reach, height + reach}};
    for (int i = 0; i < 4; i++)
        frame.corners[i] =
            pl_step(pl_step(middle, arm_x, i == 1 || i == 2 ? 1 : -1), arm_y, i < 2 ? -1 : 1);
    return frame;
}

double pl_section_drag_length(const pl_section *section, pl_point at, const pl_camera *camera,
                              pl_pixels viewport, pl_pixels drag) {
    pl_point place = pl_sight_place(camera, viewport, at);
    double depth = camera->orthographic ? pl_camera_distance(camera) : place.z;
    if (depth <= 0) return 0;
    double pixel = 2 * depth * tan(camera->fov / 2) / viewport.y;
    pl_point on_screen =
        pl_sub(pl_sight_place(camera, viewport, pl_step(at, section->plane.normal, pixel)), place);
    double slant = hypot(on_screen.x, on_screen.y);
    if (slant < LEAST_SLANT) return -drag.y * pixel;
    return pixel * (drag.x * on_screen.x + drag.y * on_screen.y) / (slant * slant);
}

void pl_section_move(pl_section *section, pl_box scene, pl_handle handle, double length,
                     double steps) {
    pl_section_frame frame = pl_section_frame_of(section, scene);
    pl_point middle = frame.handles[PL_HANDLE_SLIDE], normal = section->plane.normal;
    if (handle == PL_HANDLE_SLIDE) {
        length += steps * (frame.range[1] - frame.range[0]) / 100;
        section->plane.point =
            pl_step(middle, normal, PL_CLAMP(length, frame.range[0], frame.range[1]));
        return;
    }
    pl_point arm = pl_sub(frame.handles[handle], middle), outwards = pl_unit(arm);
    double angle = atan2(length, pl_length(arm)) + steps * PL_PI / 180;
    pl_point x = handle == PL_HANDLE_TILT_X
                     ? pl_step(pl_scale(outwards, cos(angle)), normal, sin(angle))
                     : section->x;
    *section =
        pl_section_make(middle, pl_step(pl_scale(normal, cos(angle)), outwards, -sin(angle)), x);
}
