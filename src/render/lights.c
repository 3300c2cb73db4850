#include "render/lights.h"

/* The light's position, and the way towards it, in view space. */
static void locate(const pl_light *light, const pl_scene *scene, const pl_frustum *frustum,
                   vec3 position, vec3 backwards) {
    pl_point_store(pl_scale(pl_unit(light->direction), -1), backwards);
    if (light->follows_camera) {
        pl_point_store(pl_scale(light->position, 1 / frustum->unit), position);
        return;
    }
    pl_transform transform =
        light->object < 0 ? PL_NO_TRANSFORM : scene->objects.items[(size_t)light->object].transform;
    mat4 model_view;
    pl_frustum_model_view(frustum, &transform, light->position, model_view, (mat3){{0}});
    glm_vec3_copy(model_view[3], position);
    glm_mat4_mulv3(model_view, backwards, 0, backwards);
    pl_point_store(pl_unit(pl_point_from(backwards)), backwards);
}

static pl_lamp make_lamp(const pl_light *light, double unit, vec3 position, vec3 backwards) {
    bool is_near = light->type != PL_LIGHT_DIRECTIONAL;
    pl_lamp lamp = {.is_near = is_near, .cone_offset = 1};
    glm_vec3_copy(is_near ? position : backwards, lamp.place);
    pl_point_store(pl_scale(light->color, is_near ? 1 / (unit * unit) : 1), lamp.color);
    if (is_near && light->range > 0)
        lamp.inverse_range_squared = (float)pow(unit / light->range, 2);
    if (light->type == PL_LIGHT_SPOT) {
        double steepness = 1 / PL_MAX(cos(light->inner) - cos(light->outer), 1e-4);
        glm_vec3_scale(backwards, (float)steepness, lamp.cone);
        lamp.cone_offset = (float)(-cos(light->outer) * steepness);
    }
    return lamp;
}

static float ambient_level(const pl_rig *rig) {
    return glm_vec3_max((float *)rig->sky) + glm_vec3_max((float *)rig->ground);
}

void pl_arrange_lights(const pl_light *lights, size_t count, const pl_scene *scene,
                       const pl_frustum *frustum, pl_rig *rig, pl_lamps *lamps) {
    *rig = (pl_rig){};
    lamps->count = 0;
    pl_point sky = {}, ground = {};
    size_t in_rig = 0;
    for (const pl_light *light = lights; light < lights + count; light++) {
        vec3 position, backwards;
        locate(light, scene, frustum, position, backwards);
        if (light->type == PL_LIGHT_AMBIENT) {
            sky = pl_add(sky, light->color);
            ground = pl_add(ground, light->ground_color);
        } else if (light->type == PL_LIGHT_DIRECTIONAL && in_rig < PL_COUNT(rig->lights)) {
            glm_vec3_copy(backwards, rig->lights[in_rig].way);
            pl_point_store(light->color, rig->lights[in_rig++].color);
        } else if (lamps->count < PL_MAX_LIGHTS) {
            lamps->items[lamps->count++] = make_lamp(light, frustum->unit, position, backwards);
        }
    }
    pl_point_store(sky, rig->sky);
    pl_point_store(ground, rig->ground);
    rig->ambient = ambient_level(rig) / ambient_level(&PL_STUDIO);
}

/* Where a sphere that is wholly ahead ends along one axis: the slopes of its two tangents. */
static void narrow_to_sphere(const pl_lamp *lamp, float range, const mat4 projection, int axis,
                             vec4 bounds) {
    float aside = lamp->place[axis], ahead = -lamp->place[2], gap = ahead * ahead - range * range;
    float spread = range * sqrtf(aside * aside + gap);
    float scale = projection[axis][axis] / gap, shift = projection[2][axis];
    bounds[axis] = fmaxf(bounds[axis], (aside * ahead - spread) * scale - shift);
    bounds[axis + 2] = fminf(bounds[axis + 2], (aside * ahead + spread) * scale - shift);
}

bool pl_lamp_bounds(const pl_lamp *lamp, const pl_draw_list *list, vec4 bounds) {
    glm_vec4_copy((vec4){-1, -1, 1, 1}, bounds);
    if (lamp->inverse_range_squared == 0) return true;
    float range = 1 / sqrtf(lamp->inverse_range_squared);
    float nearest =
        fminf(lamp->place[2] + range, (float)(-list->frustum.near / list->frustum.unit));
    float farthest =
        fmaxf(lamp->place[2] - range, (float)(-list->frustum.far / list->frustum.unit));
    if (nearest < farthest) return false;

    /* Of the box round its range, cut to the depths that hold any surface. */
    pl_box box = PL_EMPTY_BOX;
    for (int i = 0; i < 8; i++) {
        vec4 corner = {lamp->place[0] + (i & 1 ? range : -range),
                       lamp->place[1] + (i & 2 ? range : -range), i & 4 ? nearest : farthest, 1};
        glm_mat4_mulv((vec4 *)list->projection, corner, corner);
        pl_box_include(&box, pl_scale(pl_point_from(corner), 1 / corner[3]));
    }
    glm_vec4_copy((vec4){(float)box.low.x, (float)box.low.y, (float)box.high.x, (float)box.high.y},
                  bounds);
    bool is_ahead = !list->frustum.camera.orthographic && -lamp->place[2] > 1.01F * range;
    for (int axis = 0; is_ahead && axis < 2; axis++)
        narrow_to_sphere(lamp, range, list->projection, axis, bounds);
    glm_vec4_clamp(bounds, -1, 1);
    return bounds[0] < bounds[2] && bounds[1] < bounds[3];
}
