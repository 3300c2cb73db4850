import type { Camera } from '../../web/element/camera.js';
import type { Options } from '../../web/element/options.js';
import type { ExportFormat, ExportWarning } from '../../web/loader/export-formats.js';
import type { Report } from '../../web/loader/types.js';

/** How every picture of a run is taken. */
export interface Setting {
  size: { width: number; height: number };
  options: Partial<Options>;
  camera: Partial<Camera>;
  /** For one model. */
  timeoutSeconds: number;
}

export interface Fault {
  code: string;
  message: string;
}

/** What the page makes of a model. */
export type Take = { fault: Fault } | { report: Report; isBlank: boolean; base64: string };

/** A model that was refused has only an `error`. One that drew blank has all three. */
export interface Shot {
  error: Fault | null;
  report: Report | null;
  png: Uint8Array | null;
}

export interface Order {
  format: ExportFormat;
  upright: boolean;
}

/** What the page says of an export, which it then downloads. */
export interface Exported {
  report: Report;
  warnings: ExportWarning[];
}

/** `path` is the browser's own file, which goes when the studio closes. */
export type Conversion = { fault: Fault } | (Exported & { path: string });
