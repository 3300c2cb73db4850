/** What can be exported, with each file's ending and media type, and the up axis usual for it. */
export const EXPORT_FORMATS = /** @type {const} */ ({
  glb: { ending: '.glb', type: 'model/gltf-binary', up: 'y' },
  stl: { ending: '.stl', type: 'model/stl', up: 'z' },
  ply: { ending: '.ply', type: 'application/octet-stream', up: 'y' },
  obj: { ending: '.zip', type: 'application/zip', up: 'y' },
});

/** @typedef {keyof typeof EXPORT_FORMATS} ExportFormat */
/** @typedef {{ code: string, message: string }} ExportWarning */
