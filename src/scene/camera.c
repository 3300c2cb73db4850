#include "scene/camera.h"

pl_camera pl_camera_default(bool z_up) {
    return (pl_camera){.eye = z_up ? (pl_point){1.6, -3, 1.3} : (pl_point){1.6, 1.3, 3},
                       .up = {0, !z_up, z_up},
                       .fov = 45 * PL_PI / 180};
}

pl_basis pl_camera_basis(const pl_camera *camera) {
    pl_point back = pl_unit(pl_sub(camera->eye, camera->target));
    pl_point right = pl_cross(pl_unit(camera->up), back);
    /* Looking straight along the up axis, as a plan view does. */
    if (pl_length(right) < 1e-9) {
        pl_point across = fabs(back.x) < 0.9 ? (pl_point){1, 0, 0} : (pl_point){0, 1, 0};
        right = pl_step(across, back, -pl_dot(across, back));
    }
    right = pl_unit(right);
    return (pl_basis){right, pl_cross(back, right), back};
}

double pl_camera_distance(const pl_camera *camera) {
    return pl_length(pl_sub(camera->eye, camera->target));
}

double pl_camera_span(const pl_camera *camera) {
    return 2 * pl_camera_distance(camera) * tan(camera->fov / 2);
}

/* From the eye to the target, after turning. */
static pl_point turned_view(const pl_camera *camera, double yaw, double pitch) {
    pl_basis basis = pl_camera_basis(camera);
    pl_point up = pl_unit(camera->up), ahead = pl_cross(up, basis.right);
    double old_pitch = atan2(-pl_dot(basis.back, up), -pl_dot(basis.back, ahead));
    double new_pitch = PL_CLAMP(old_pitch + pitch, -PL_MAX_PITCH, PL_MAX_PITCH);
    pl_point level = pl_step(pl_scale(ahead, cos(yaw)), basis.right, -sin(yaw));
    return pl_scale(pl_step(pl_scale(level, cos(new_pitch)), up, sin(new_pitch)),
                    pl_camera_distance(camera));
}

void pl_camera_orbit(pl_camera *camera, double yaw, double pitch) {
    camera->eye = pl_sub(camera->target, turned_view(camera, yaw, pitch));
}

void pl_camera_look(pl_camera *camera, double yaw, double pitch) {
    camera->target = pl_add(camera->eye, turned_view(camera, yaw, pitch));
}

void pl_camera_move(pl_camera *camera, pl_point offset) {
    camera->eye = pl_add(camera->eye, offset);
    camera->target = pl_add(camera->target, offset);
}

void pl_camera_zoom(pl_camera *camera, double factor, double x, double y) {
    pl_basis basis = pl_camera_basis(camera);
    double span = pl_camera_span(camera);
    pl_point anchor = pl_step(pl_step(camera->target, basis.right, x * span), basis.up, y * span);
    camera->eye = pl_step(anchor, pl_sub(camera->eye, anchor), factor);
    camera->target = pl_step(anchor, pl_sub(camera->target, anchor), factor);
}

void pl_camera_frame(pl_camera *camera, pl_box box, double aspect) {
    const double fill = 0.88;
    if (pl_box_is_empty(box)) return;
    pl_basis basis = pl_camera_basis(camera);
    pl_point center = pl_box_center(box);
    double slope = tan(camera->fov / 2) * fill, distance = 0;
    for (int i = 0; i < 8; i++) {
        pl_point corner = pl_sub(pl_box_corner(box, i), center);
        double reach =
            PL_MAX(fabs(pl_dot(corner, basis.up)), fabs(pl_dot(corner, basis.right)) / aspect);
        distance = PL_MAX(distance,
                          reach / slope + (camera->orthographic ? 0 : pl_dot(corner, basis.back)));
    }
    /* Clear of the box however it is turned; a lone point has no size to go by. */
    distance = PL_MAX(distance, 0.6 * pl_box_diagonal(box));
    if (!(distance > 1e-12 * pl_length(center))) distance = PL_MAX(1, 1e-9 * pl_length(center));
    camera->target = center;
    camera->eye = pl_step(center, basis.back, distance);
}
