/* engine-full.wasm: changing a model's parent without moving it. */
#include "core/affine.h"
#include "wasm/bridge.h"

/* `vector` in terms of the parent's axes, by Cramer's rule. */
static pl_point within(const pl_affine *parent, pl_point vector) {
    pl_point across = pl_cross(parent->y, parent->z);
    return pl_scale((pl_point){pl_dot(vector, across),
                               pl_dot(vector, pl_cross(parent->z, parent->x)),
                               pl_dot(vector, pl_cross(parent->x, parent->y))},
                    1 / pl_dot(parent->x, across));
}

/* Any shear is lost. A mirror becomes a negative scale along X. */
static pl_placement take_apart(pl_affine affine) {
    double side = pl_dot(affine.x, pl_cross(affine.y, affine.z)) < 0 ? -1 : 1;
    pl_point x = pl_scale(pl_unit(affine.x), side), z = pl_unit(pl_cross(x, affine.y)),
             y = pl_cross(z, x);
    double level = hypot(x.x, x.y);
    /* With X turned onto the Z axis, the first and last turns are about one line. */
    bool is_locked = level < 1e-9;
    pl_point angles = {is_locked ? atan2(-z.y, y.y) : atan2(y.z, z.z), atan2(-x.z, level),
                       is_locked ? 0 : atan2(x.y, x.x)};
    return (pl_placement){affine.position,
                          pl_scale(angles, 180 / PL_PI),
                          {pl_dot(affine.x, x), pl_dot(affine.y, y), pl_dot(affine.z, z)}};
}

static pl_affine requested_affine(const char *key) {
    const pl_affine *given = PL_REQUEST(key, pl_affine, nullptr);
    return given ? *given : PL_NO_AFFINE;
}

/* Replies with the `placement` that comes to `transform` within `parent`. Either may be absent. */
PL_EXPORT void pl_place_within() {
    pl_affine own = requested_affine("transform"), parent = requested_affine("parent");
    pl_placement placement = take_apart(
        (pl_affine){within(&parent, own.x), within(&parent, own.y), within(&parent, own.z),
                    within(&parent, pl_sub(own.position, parent.position))});
    PL_REPLY("placement", &placement, 1);
}
