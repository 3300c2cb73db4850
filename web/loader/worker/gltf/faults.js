// What can be wrong with a glTF file. docs/formats.md lists the same codes.
import { GIB, MIB } from '../limits.js';

export const GLTF_LIMITS = {
  /** A string cannot be much longer. */
  jsonBytes: 256 * MIB,
  nodes: 1_000_000,
  images: 100_000,
  /** Instances are drawn as copies, so a small file could fill the memory. */
  copies: 1_000_000,
  copiedBytes: GIB,
  /** By morph targets and joints, to reach the default pose. */
  vertexMoves: 1_000_000_000,
  /** Sparse and meshopt data may always unpack to this, whatever the packing ratio. */
  unpackedBytes: 32 * MIB,
};

/** @type {Record<string, [cause: string, remedy: string]>} */
export const WORDING = {
  'gltf-damaged': ['The glTF is damaged: $1', 'Export or download the model again.'],
  'gltf-version': ['This is glTF $1, and only glTF 2.0 can be read', 'Convert it to glTF 2.0.'],
  'required-extension': [
    'It cannot be shown without $1, which is not supported',
    'Export it without that extension.',
  ],
  'missing-buffer': [
    '"$1", which holds its data, was not found',
    'Open both files together, or the folder that they are in.',
  ],
  'too-many-instances': [
    'Its instances come to more than the limit of $1',
    'Export a part of the scene, or simplify what is repeated.',
  ],
  'too-much-posing': [
    'Its morph targets and joints would move vertices more than the limit of $1 times',
    'Apply the pose to the mesh before exporting.',
  ],
  'unsupported-extension': [
    'It is shown without $1, which is not supported',
    'Expect it to look simpler than it was made.',
  ],
  animation: [
    'Animations are not played, so it is shown in its default pose',
    'To see another pose, export the model in it.',
  ],
  'other-scenes': [
    'Only one of its $1 scenes is shown',
    'To see another, make that the default scene.',
  ],
  'second-uv-set': [
    'The $1 map of "$2" was left out, as it uses other UVs than the rest of the material',
    'Bake all maps of a material to one set of UVs.',
  ],
  'missing-uv-set': [
    'A mesh lacks the UVs that the maps of "$1" use, so it is shown without them',
    'Export it with UVs.',
  ],
  'specular-map': [
    'The specular colours in the map of "$1" were left out',
    'Convert the material to metallic-roughness.',
  ],
};

/** Ends the reading. The reader turns it into a refusal that names the file. */
export class Fault extends Error {
  /** @param {string} code @param {string} [detail] */
  constructor(code, detail = '') {
    super(detail);
    this.code = code;
  }
}

/** @param {string} detail */
export const damaged = (detail) => new Fault('gltf-damaged', detail);

/** @param {number} count */
export const countText = (count) => count.toLocaleString('en');

/** A name from the file, fit for one line of a message or a list. @param {string} name */
export const tidy = (name) => name.slice(0, 200).replace(/\s+/g, ' ').trim();
