import type { GLTF } from '@gltf-transform/core';
import type { Entry } from '../file-set.js';

/** Checked by schema.js, which also gives it every list. */
export type Json = Required<Omit<GLTF.IGLTF, 'scene'>> & { scene?: number };

/** Bytes that are still in their file. */
export interface Span {
  blob: Blob;
  offset: number;
  size: number;
}

/** An accessor: where its items lie, and the rest of a `pl_accessor`. */
export interface Layout {
  blob: Blob;
  offset: number;
  count: number;
  type: number;
  width: number;
  stride: number;
  normalized: boolean;
}

/** A `pl_affine`: three axes and an origin. */
export type Affine = number[];

/** One pose of a mesh, and the nodes that show it. */
export interface Shape {
  mesh: number;
  /** Of the morph targets. */
  weights: number[];
  /** The transforms of its joints, if it is skinned. */
  pose?: Float64Array;
  users: { instancing?: Record<string, number>; transform: Affine; part: number; copies: number }[];
  copies: number;
}

/** A primitive of a shape, as the builder needs it. */
export interface Geometry {
  mode: number;
  vertexCount: number;
  indices?: Layout;
  /** What is summed into each `pl_attribute`. */
  layers: { attribute: number; weight: number; layout: Layout }[];
  /** Joints and weights, in turn. */
  influences: Layout[];
  pose?: Float64Array;
  material: number;
  opaque: boolean;
  /** For each copy, a `placement` of src/wasm/toolkit/gltf.c. */
  placements: Float64Array;
}

/** `length` of a geometry's indices, from `start`. Its `mode` and `placements` may be its own. */
export type Stretch = Geometry & { start: number; length: number };

/** What a primitive's material asks of it. */
export type Finish = (primitive: GLTF.IMeshPrimitive) => {
  material: number;
  uvSet: number;
  opaque: boolean;
};

/** Inside the model, or a reference to a file. */
export type Image = { entry: Entry } | { uri: string };

/** What `dress` needs. */
export interface Kept {
  surfaces: { values: Uint8Array; maps: { role: number; image: Image }[] }[];
  bufferFiles: Entry[];
}
