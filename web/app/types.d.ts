import type { IconNode } from 'lucide';

export type { Bench } from './bench.js';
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

/** What a control shows, and where it sends the user's change. */
export interface Binding<Value> {
  value: Value;
  onChange(value: Value): void;
}

/** One button of the rail, and what it opens. */
export interface Panel {
  /** Also names its key in shortcuts.js. Its content is inside `#panel-ID`, a flex column. */
  id: string;
  title: string;
  icon: IconNode;
  /** A lit template. Called on every redraw while the panel is open, so keep it cheap. */
  render(): unknown;
  /** Buttons for its heading. */
  actions?(): unknown;
  /** What it shows in the status bar, open or not. */
  status?(): unknown;
  /** By their names in shortcuts.js. They work whether the panel is open or not. */
  commands?: Record<string, () => void>;
  /** A panel that was left open opens with the page, when `viewer.report` is still null. */
  onOpen?(): void;
  onClose?(): void;
  /** The open models, their triangles or their places have changed; `viewer.report` tells of them. Called open or not. */
  onModel?(): void;
}
