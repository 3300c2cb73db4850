#include "scene/glide.h"

/* Rodrigues' formula. `axis` has unit length. */
static pl_point rotated(pl_point vector, pl_point axis, double angle) {
    pl_point across = pl_step(pl_scale(vector, cos(angle)), pl_cross(axis, vector), sin(angle));
    return pl_step(across, axis, pl_dot(axis, vector) * (1 - cos(angle)));
}

static double angle_about(pl_point axis, pl_point from, pl_point to) {
    return atan2(pl_dot(axis, pl_cross(from, to)), pl_dot(from, to));
}

static double elevation(pl_basis basis, pl_point up) {
    return atan2(pl_dot(basis.back, up), pl_dot(basis.up, up));
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

/* Sets the camera's `up`, and gives its `back`. */
static pl_point turn(pl_camera *camera, const pl_camera *from, const pl_camera *to, double share) {
    pl_basis start = pl_camera_basis(from), end = pl_camera_basis(to);
    pl_point start_up = pl_unit(from->up), end_up = pl_unit(to->up);
    pl_point hinge = pl_cross(start_up, end_up);
    hinge = pl_length(hinge) > 1e-9 ? pl_unit(hinge) : start.right;
    double tilt = angle_about(hinge, start_up, end_up);
    double yaw = angle_about(end_up, rotated(start.right, hinge, tilt), end.right);
    double pitch = mix(elevation(start, start_up), elevation(end, end_up), share);

    camera->up = rotated(start_up, hinge, tilt * share);
    pl_point right = rotated(rotated(start.right, hinge, tilt * share), camera->up, yaw * share);
    return rotated(pl_cross(right, camera->up), right, -pitch);
}

pl_camera pl_glide(const pl_camera *from, const pl_camera *to, double fraction) {
    if (fraction >= 1) return *to;
    double share = fraction * fraction * (3 - 2 * fraction);
    double start = pl_camera_distance(from), ratio = pl_camera_distance(to) / start;
    double zoom = pow(ratio, share);
    /* The target keeps pace with the distance, or a close-up would rush across the view. */
    double way = fabs(ratio - 1) > 1e-6 ? (zoom - 1) / (ratio - 1) : share;

    pl_camera camera = {.target = pl_step(from->target, pl_sub(to->target, from->target), way),
                        .fov = mix(from->fov, to->fov, share),
                        .orthographic = to->orthographic};
    pl_point back = turn(&camera, from, to, share);
    camera.eye = pl_step(camera.target, back, start * zoom);
    return camera;
}

void pl_camera_view_from(pl_camera *camera, pl_point side) {
    camera->eye = pl_step(camera->target, pl_unit(side), pl_camera_distance(camera));
}

void pl_camera_pivot_on(pl_camera *camera, pl_point pivot) {
    pl_point back = pl_camera_basis(camera).back;
    double depth = pl_dot(pl_sub(camera->eye, pivot), back);
    /* In an orthographic view the distance is the scale. */
    if (camera->orthographic || !(depth > 0)) depth = pl_camera_distance(camera);
    camera->target = pivot;
    camera->eye = pl_step(pivot, back, depth);
}
