// The glTF reader, bundled apart with glTF-Transform and loaded with the first such file.
export { WORDING } from '../gltf/faults.js';
export { dress } from '../gltf/materials.js';
export { read } from '../gltf/reader.js';
export { prepare } from '../gltf/rehearsal.js';
