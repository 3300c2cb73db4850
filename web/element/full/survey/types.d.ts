import type { Vector } from '../../../loader/types.js';

export type Kind = 'point' | 'distance' | 'path' | 'angle' | 'area';

/** In the file's units, and degrees. "Plan" is as seen along the up axis. */
export interface Measurement {
  id: number;
  kind: Kind;
  name: string;
  points: Vector[];
  /** Of a distance or a path, or round an area. */
  length?: number;
  planLength?: number;
  /** From the first point of a distance to the second. */
  delta?: Vector;
  /** At the second point. */
  angle?: number;
  area?: number;
  planArea?: number;
}

/** With an `id`, what is given replaces that of an existing measurement. */
export type MeasurementRequest = Partial<Pick<Measurement, 'id' | 'kind' | 'name' | 'points'>>;

export interface MeasuringState {
  measurements: Measurement[];
  /** What clicks and taps measure. */
  tool: Kind | null;
}

export interface Section {
  point: Vector;
  /** Points to the side that is cut away. */
  normal: Vector;
  enabled: boolean;
  caps: boolean;
  handles: boolean;
  color: string;
  /** How far it can slide along its normal, and still meet the scene. */
  range: [number, number];
}

export type SectionRequest = Partial<Section> & { axis?: `${'' | '-'}${'x' | 'y' | 'z'}` };
