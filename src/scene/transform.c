#include "scene/transform.h"

pl_transform pl_transform_from(const pl_affine *affine) {
    pl_transform transform = {.position = affine->position};
    pl_point_store(affine->x, transform.linear[0]);
    pl_point_store(affine->y, transform.linear[1]);
    pl_point_store(affine->z, transform.linear[2]);
    return transform;
}

pl_point pl_transform_point(const pl_transform *transform, pl_point point) {
    pl_point moved = pl_step(transform->position, pl_point_from(transform->linear[0]), point.x);
    moved = pl_step(moved, pl_point_from(transform->linear[1]), point.y);
    return pl_step(moved, pl_point_from(transform->linear[2]), point.z);
}

pl_box pl_transform_box(const pl_transform *transform, pl_box box) {
    pl_box moved = PL_EMPTY_BOX;
    for (int i = 0; i < 8 && !pl_box_is_empty(box); i++)
        pl_box_include(&moved, pl_transform_point(transform, pl_box_corner(box, i)));
    return moved;
}

bool pl_transform_mirrors(const pl_transform *transform) {
    pl_point across =
        pl_cross(pl_point_from(transform->linear[0]), pl_point_from(transform->linear[1]));
    return pl_dot(across, pl_point_from(transform->linear[2])) < 0;
}

void pl_transform_normal_matrix(const pl_transform *transform, mat3 normal_matrix) {
    pl_transform copy = *transform; /* cglm takes no const. */
    glm_mat3_inv(copy.linear, normal_matrix);
    glm_mat3_transpose(normal_matrix);
}
