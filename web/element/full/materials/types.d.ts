import type { Vector } from '../../../loader/types.js';
import type { MapRole } from '../../../loader/map-roles.js';

export type { MapRole };

export interface MaterialMap {
  role: MapRole;
  file: string;
  /** As the GPU has it. */
  width: number;
  height: number;
}

/** Colours are sRGB, from 0 to 1. */
export interface MaterialDetails {
  /** Its number, which also makes this a target for `hide` and the like. */
  material: number;
  /** Empty for the faces that have no material. */
  name: string;
  /** Its model's index in the report. */
  model: number;
  triangles: number;
  /** Those of them that have UVs. */
  mappedTriangles: number;
  shading: 'blinn-phong' | 'metallic-roughness' | 'unlit';
  /** Null if the file gives none. */
  color: Vector | null;
  specular: Vector;
  emissive: Vector;
  opacity: number;
  shininess: number;
  metallic: number;
  roughness: number;
  singleSided: boolean;
  maps: MaterialMap[];
}

export interface PictureOptions {
  /** The material's first, by default. */
  map?: MapRole;
  /** Of the longer side. */
  size?: number;
  uvLayout?: boolean;
}
