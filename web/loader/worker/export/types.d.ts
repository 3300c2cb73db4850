import type { MapRole } from '../../map-roles.js';
import type { LentModel } from '../../chunk-supply.js';
import type { ExportFormat } from '../../export-formats.js';
import type { ImageFile, Materials } from '../../types.js';

export interface SourceImage extends ImageFile {
  path: string;
  traits: number;
}

/** What the page tells of each model, besides its chunks and how it is shown. */
export interface ModelDetails {
  name: string;
  partNames: string[];
  materialNames: string[];
  outfit: Materials;
}

export type ExportedModel = LentModel & ModelDetails;

export interface ExportRequest {
  format: ExportFormat;
  /** The file's, without an ending. */
  name: string;
  /** The scene's, and whether to turn it to the format's. */
  up: 'y' | 'z';
  upright: boolean;
  models: ExportedModel[];
  /** By texture key. */
  images: Map<string, SourceImage>;
  supply: MessagePort;
}

/** A pl_material_map, with its image. */
export interface ExportedMap {
  image: SourceImage;
  scale: number[];
  offset: number[];
  rotation: number;
  base: number;
  gain: number;
  strength: number;
  channel: number;
  wrapS: number;
  wrapT: number;
  nearest: number;
}

type Colors = 'ambient' | 'diffuse' | 'specular' | 'emissive' | 'linearDiffuse' | 'linearEmissive';
type Numbers = 'opacity' | 'shininess' | 'metallic' | 'roughness' | 'alphaMode' | 'alphaCutoff';
type Flags = 'hasColor' | 'unlit' | 'physical' | 'singleSided';

/** A pl_material. */
export interface ExportedMaterial
  extends Record<Colors, number[]>, Record<Numbers | Flags, number> {
  /** Empty for the faces that have no material. */
  name: string;
  tint: ArrayBuffer;
  maps: Partial<Record<MapRole, ExportedMap>>;
}

/** What a writer of src/wasm/toolkit/export.c says of a span. The rest is its own. */
export interface WrittenSpan extends Record<string, any> {
  bytes: ArrayBuffer;
  part: number;
  primitive: number;
  material: ExportedMaterial;
}
