#include "render/view.h"

pl_frustum pl_frustum_make(const pl_view *view) {
    const pl_camera *camera = &view->camera;
    double pixel =
        (camera->orthographic ? pl_camera_span(camera) : 2 * tan(camera->fov / 2)) / view->height;
    double left = (view->tile.x - view->width / 2.0) * pixel,
           bottom = (view->tile.y - view->height / 2.0) * pixel;
    return (pl_frustum){.camera = *camera,
                        .basis = pl_camera_basis(camera),
                        .unit = 1,
                        .pixel = pixel,
                        .left = left,
                        .right = left + view->tile.width * pixel,
                        .bottom = bottom,
                        .top = bottom + view->tile.height * pixel,
                        .near = INFINITY,
                        .far = -INFINITY};
}

pl_point pl_frustum_turn(const pl_frustum *frustum, pl_point way) {
    return (pl_point){pl_dot(way, frustum->basis.right), pl_dot(way, frustum->basis.up),
                      pl_dot(way, frustum->basis.back)};
}

static pl_point to_view(const pl_frustum *frustum, pl_point point) {
    return pl_frustum_turn(frustum, pl_sub(point, frustum->camera.eye));
}

double pl_frustum_depth(const pl_frustum *frustum, pl_point point) {
    return -to_view(frustum, point).z;
}

bool pl_frustum_sees(const pl_frustum *frustum, pl_box box) {
    double margin = 8 * frustum->pixel; /* Points reach past their bounds. */
    unsigned beyond_all = ~0U;
    for (int i = 0; i < 8; i++) {
        pl_point corner = to_view(frustum, pl_box_corner(box, i));
        double scale = frustum->camera.orthographic ? 1 : -corner.z;
        beyond_all &=
            (unsigned)((corner.x < (frustum->left - margin) * scale) |
                       (corner.x > (frustum->right + margin) * scale) << 1 |
                       (corner.y < (frustum->bottom - margin) * scale) << 2 |
                       (corner.y > (frustum->top + margin) * scale) << 3 | (scale < 0) << 4);
    }
    return !beyond_all;
}

double pl_frustum_pixels(const pl_frustum *frustum, pl_box box, double length) {
    double distance = frustum->camera.orthographic ? 1 : pl_box_distance(box, frustum->camera.eye);
    /* From inside the box it still counts by its length, so that levels there keep their order. */
    return length / (PL_MAX(distance, 1e-4 * pl_camera_distance(&frustum->camera) *
                                          !frustum->camera.orthographic) *
                     frustum->pixel);
}

void pl_frustum_include(pl_frustum *frustum, pl_box box) {
    double near = INFINITY;
    for (int i = 0; i < 8; i++) {
        double depth = pl_frustum_depth(frustum, pl_box_corner(box, i));
        near = PL_MIN(near, depth);
        frustum->far = PL_MAX(frustum->far, depth);
    }
    if (!frustum->camera.orthographic) {
        /* A box may pass the eye at a distance, as the ground does below it. */
        double x = PL_MAX(-frustum->left, frustum->right),
               y = PL_MAX(-frustum->bottom, frustum->top);
        near = PL_MAX(near, pl_box_distance(box, frustum->camera.eye) / sqrt(1 + x * x + y * y));
    }
    frustum->near = PL_MIN(frustum->near, near);
}

void pl_frustum_finish(pl_frustum *frustum, mat4 projection) {
    double distance = pl_camera_distance(&frustum->camera);
    if (frustum->near > frustum->far || (!frustum->camera.orthographic && frustum->far <= 0))
        frustum->near = frustum->far = distance;
    double margin = frustum->camera.orthographic ? 0.05 * (frustum->far - frustum->near + distance)
                                                 : 0.05 * frustum->far;
    frustum->far += margin;
    if (frustum->camera.orthographic) {
        frustum->near -= margin;
    } else {
        /* Inside the model, 24 bits of depth are shared out; zooming in asks for a nearer plane. */
        double nearest = PL_CLAMP(distance / 100, frustum->far * 1e-7, frustum->far * 1e-4);
        frustum->near = PL_MAX(0.95 * frustum->near, nearest);
    }
    double unit = frustum->unit = PL_MAX(frustum->far, distance);
    double side = (frustum->camera.orthographic ? 1 : frustum->near) / unit;
    (frustum->camera.orthographic ? glm_ortho : glm_frustum)(
        (float)(frustum->left * side), (float)(frustum->right * side),
        (float)(frustum->bottom * side), (float)(frustum->top * side),
        (float)(frustum->near / unit), (float)(frustum->far / unit), projection);
}

void pl_frustum_model_view(const pl_frustum *frustum, const pl_transform *transform,
                           pl_point origin, mat4 model_view, mat3 normal_matrix) {
    glm_mat4_identity(model_view);
    pl_transform_normal_matrix(transform, normal_matrix);
    for (int axis = 0; axis < 3; axis++) {
        pl_point_store(pl_scale(pl_frustum_turn(frustum, pl_point_from(transform->linear[axis])),
                                1 / frustum->unit),
                       model_view[axis]);
        pl_point_store(pl_frustum_turn(frustum, pl_point_from(normal_matrix[axis])),
                       normal_matrix[axis]);
    }
    /* The large numbers cancel here, in doubles. */
    pl_point_store(
        pl_scale(to_view(frustum, pl_transform_point(transform, origin)), 1 / frustum->unit),
        model_view[3]);
}
