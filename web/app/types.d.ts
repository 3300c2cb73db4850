export type { PlinthViewer as Viewer } from '../element/plinth-viewer.js';
export type { Report, Source, Warning } from '../loader/types.js';

/** A file from the user's disk, with its path inside the folder that was dropped or chosen. */
export interface LocalFile {
  path: string;
  blob: Blob;
}

/** How far a load has come. `fraction` is null while the size is unknown. */
export interface Progress {
  loaded: number;
  total: number | null;
  fraction: number | null;
  /** Whether part of the new model is on screen. */
  visible: boolean;
}
