import type { ReaderName } from './worker/reader-types.js';

export type Vector = [number, number, number];

/** A file, a URL, or bytes with the path that other files know them by. */
export type Source = File | string | URL | { path: string; blob: Blob };

export interface Warning {
  code: string;
  message: string;
  remedy: string;
  file: string;
  /** The first line at fault, where lines apply. */
  line: number | null;
  count: number;
  /** For a file that was not found: the reference, as written. */
  missing?: string;
}

export interface Counts {
  triangles: number;
  lines: number;
  points: number;
  vertices: number;
}

export interface Report extends Counts {
  parts: number;
  materials: number;
  textures: number;
  bounds: [Vector, Vector];
  /** The up axis by the convention of the first model's format. */
  up: 'y' | 'z';
  missing: string[];
  warnings: Warning[];
  /** The size of the files that were used, as stored. */
  bytes: number;
  files: string[];
  models: string[];
}

export interface Progress {
  loaded: number;
  total: number;
  /** From 0 to 1, or null while a download's size is unknown. */
  fraction: number | null;
}

/** A source as the worker gets it: with a blob, or else with a URL. */
export interface SourceFile {
  id: string;
  path: string;
  /** 0 for the files of `load`, then one more for each `add`. */
  batch: number;
  blob?: Blob;
  url?: string;
}

/** A name inside a file. */
export interface Name {
  /** One character a byte, so that names that cannot be decoded still match exactly. */
  key: string;
  text: string;
  line: number;
}

/** What the materials of a model depend on. Material 0 is "none", and 1 is `materials[0]`. */
export interface MaterialNeeds {
  libraries: Name[];
  materials: Name[];
  hasBareFaces: boolean;
  hasUvs: boolean;
}

/** Bézier patches, in the batches of src/core/patch.h. */
export interface PatchSet {
  count: number;
  batches: { bytes: ArrayBuffer }[];
}

/** docs/api.md has the meanings and defaults. */
export interface Light {
  type: 'ambient' | 'directional' | 'point' | 'spot';
  name?: string;
  /** Linear, or a CSS colour. */
  color?: Vector | string;
  groundColor?: Vector | string;
  intensity?: number;
  space?: 'world' | 'camera';
  model?: number;
  position?: Vector;
  /** The way that it shines. */
  direction?: Vector;
  range?: number;
  /** Degrees from the cone's axis. */
  innerAngle?: number;
  outerAngle?: number;
}

/** All that is known of a model once its geometry is in. */
export interface Summary extends Counts, MaterialNeeds {
  /** By part number: its path in the tree, a line a step. A step may be empty. */
  partNames: string[];
  bounds: [Vector, Vector];
  up: 'y' | 'z';
  bytes: number;
  warnings: Warning[];
  /** Until the page has taken them, and added their triangles to the counts and bounds. */
  patches?: PatchSet;
  /** The model's own, in its coordinates. Its reader must send `needs-full`. */
  lights?: Light[];
  /** Absent for OBJ. */
  reader?: ReaderName;
  /** What that reader keeps for its `dress`. It is cloned to the page and back, so large data goes in Blobs. */
  kept?: any;
}

/** A model's `pl_material`s, with the key of a texture, or null, for each of their maps. */
export interface Materials {
  values: Uint8Array[];
  textures: (string | null)[];
}

/** How a model is shown, for a pl_showing: its pl_affine, and the states of its parts and materials. */
export interface Showing {
  transform: Float64Array | null;
  parts: Uint8Array;
  materials: Uint8Array;
}

/** What pl_probe_image says of a file. */
export type ImageInfo = { format: string } & Record<
  'width' | 'height' | 'tooLarge' | 'opaque' | 'exifStart' | 'exifEnd',
  number
>;

/** A texture's file, which an export takes its pixels from. */
export interface ImageFile {
  id: string;
  blob: Blob;
  info: ImageInfo;
}

export interface Texture {
  key: string;
  path: string;
  file: ImageFile;
  width: number;
  height: number;
  bitmap: ImageBitmap;
  srgb: boolean;
  traits: number;
}

/** What an earlier opening of the same set of files need not do again. */
export interface Known {
  summaries: Map<string, Summary>;
  /** The traits of the textures that the page has, by key. */
  textures: Map<string, number>;
  /** Downloads by URL or source id; null where there was none, or none to keep. */
  fetched: Map<string, Blob | null>;
}

export interface OpenRequest {
  sources: SourceFile[];
  known: Known;
  encoding: string;
  maxTextureSize: number;
  credentials?: RequestCredentials;
}

/** Where a file is from: the bytes that were given, or an origin, which is 'null' if unknown. */
export type Provenance = { blob: Blob } | { origin: string };

export type OpenEvent =
  | { type: 'progress'; progress: Progress }
  /** Where a download ended up, whether or not it is of any use. */
  | { type: 'origin'; origin: string }
  | {
      type: 'chunk';
      model: string;
      up: 'y' | 'z';
      bytes: ArrayBuffer;
      primitives: number;
      preview: boolean;
    }
  /** `sizes` says how many bytes of `mends` belong to each chunk that is no preview. */
  | { type: 'mends'; model: string; mends: ArrayBuffer; sizes: number[] }
  /** The model needs engine-full.wasm. */
  | { type: 'needs-full' }
  | { type: 'discard'; model: string }
  | { type: 'texture'; texture: Texture }
  | { type: 'materials'; model: string; materials: Materials };

export interface OpenResult {
  report: Report;
  known: Known;
}

/** Absolute URLs of the files that workers load. */
export interface WorkerUrls extends Record<ReaderName, string> {
  worker: string;
  prepare: string;
  zip: string;
  simplifier: string;
  inspector: string;
  exporter: string;
  primitives: string;
  meshopt: string;
  draco: string;
  dracoWasm: string;
  toolkit: string;
  toolkitWasm: string;
}
