import type { Vector } from '../../../loader/types.js';
import type { Fault } from './faults.js';

export type VolumeDoubt =
  'no-faces' | 'holes' | 'non-manifold' | 'flipped' | 'one-sided' | 'overlap';

/** What `inspect` gives. It has a count for each kind of fault. */
export interface InspectionResult extends Record<Fault, number> {
  /** Null if nothing is shown. */
  bounds: [Vector, Vector] | null;
  size: Vector;
  triangles: number;
  area: number;
  volume: number;
  volumeReliable: boolean;
  volumeDoubts: VolumeDoubt[];
  shells: number;
  cavities: number;
  watertight: boolean;
  insideOut: boolean;
  openEdges: number;
}

/** Where one model has one kind of fault: a pl_fault_record. */
export interface FaultRecord {
  count: number;
  bounds: ArrayBuffer;
  origin: ArrayBuffer;
  segments: ArrayBuffer;
  triangles: ArrayBuffer;
}

/** A pl_findings. */
export interface Findings {
  bounds: ArrayBuffer;
  area: number;
  volume: number;
  triangles: number;
  shells: number;
  cavities: number;
  openEdges: number;
  oneSided: number;
  mayOverlap: number;
  faults: FaultRecord[];
}
