#include "core/affine.h"

/* From the axis of `from` towards that of `to`. */
static void turn(double *from, double *to, double degrees) {
    double angle = degrees * (PL_PI / 180), cosine = cos(angle), sine = sin(angle);
    /* Right angles stay exact, so that a turned box still lies flat. */
    if (degrees / 90 == rint(degrees / 90)) {
        cosine = rint(cosine);
        sine = rint(sine);
    }
    double turned = *from * cosine - *to * sine;
    *to = *from * sine + *to * cosine;
    *from = turned;
}

static void scale_and_turn(pl_point *vector, const pl_placement *placement) {
    vector->x *= placement->scale.x;
    vector->y *= placement->scale.y;
    vector->z *= placement->scale.z;
    turn(&vector->y, &vector->z, placement->rotation.x);
    turn(&vector->z, &vector->x, placement->rotation.y);
    turn(&vector->x, &vector->y, placement->rotation.z);
}

pl_affine pl_affine_place(pl_affine inner, const pl_placement *placement) {
    scale_and_turn(&inner.x, placement);
    scale_and_turn(&inner.y, placement);
    scale_and_turn(&inner.z, placement);
    scale_and_turn(&inner.position, placement);
    inner.position = pl_add(inner.position, placement->position);
    return inner;
}
