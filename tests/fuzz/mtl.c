#include "formats/mtl.h"

#include "harness.h"

#include <math.h>

static bool is_fraction(float value) {
    return value >= 0 && value <= 1;
}

/* A value that is not finite would turn the model black. */
static void check_material(const pl_material *material) {
    assert(is_fraction(material->opacity) && isfinite(material->shininess));
    for (int i = 0; i < 3; i++)
        assert(is_fraction(material->ambient[i]) && is_fraction(material->diffuse[i]) &&
               is_fraction(material->specular[i]) && is_fraction(material->emissive[i]));
    for (const pl_material_map *map = material->maps; map < material->maps + PL_MAP_COUNT; map++)
        assert(isfinite(map->scale[0] + map->scale[1] + map->offset[0] + map->offset[1] +
                        map->base + map->gain + map->strength));
}

void fuzz(pl_arena *arena, pl_bytes input) {
    pl_notes notes = {};
    pl_mtl library = pl_mtl_read(arena, input, &notes);
    for (size_t i = 0; i < library.count; i++) check_material(&library.items[i].material);
}
