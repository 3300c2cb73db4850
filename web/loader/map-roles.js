/** As in pl_map_role of src/core/material.h. */
export const MAP_ROLES = /** @type {const} */ ([
  'diffuse',
  'ambient',
  'specular',
  'emissive',
  'shininess',
  'opacity',
  'bump',
  'normal',
  'metallic',
  'roughness',
  'occlusion',
]);

/** @typedef {(typeof MAP_ROLES)[number]} MapRole */
