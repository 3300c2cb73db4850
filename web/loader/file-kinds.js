// What a file's name says that it is. Its content has the last word.

const endsIn = (/** @type {string} */ extensions) => {
  const pattern = new RegExp(`\\.(${extensions})(\\.gz)?$`, 'i');
  return (/** @type {string} */ path) => pattern.test(path);
};

export const isModel = endsIn('obj|stl|ply|gltf|glb|bpt');
export const isArchive = endsIn('zip');
export const isLibrary = endsIn('mtl');
export const isGltf = endsIn('gltf|glb');
export const isBuffer = endsIn('bin|glbin|glbuf');
export const isImage = endsIn(
  'bmp|dib|png|jpe?g|jfif|webp|gif|avif|tga|tiff?|dds|exr|hdr|psd|ktx2?',
);
export const isOtherModel = endsIn('fbx|dae|3ds|3mf|3dm|blend|max|skp|usd[acz]?|step|stp|igs|iges');

/** @param {string} path */
export const isSideFile = (path) => isLibrary(path) || isImage(path) || isBuffer(path);

/** What macOS and version control leave in folders and archives. @param {string} path */
export const isClutter = (path) => /(^|[\\/])(__MACOSX[\\/]|\._|\.git[\\/]|\.DS_Store$)/.test(path);
