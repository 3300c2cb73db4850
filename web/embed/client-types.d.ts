import type { Camera } from '../element/camera.js';
import type { PartStates } from '../element/full/parts/types.js';
import type { Pick as Hit } from '../element/full/picking.js';
import type { MeasuringState, Section } from '../element/full/survey/types.js';
import type { Options } from '../element/options.js';
import type { PlinthViewer, Sources } from '../element/plinth-viewer.js';
import type { ExportFormat, ExportWarning } from '../loader/export-formats.js';
import type { Progress, Report } from '../loader/types.js';

type Own = Omit<PlinthViewer, keyof HTMLElement | `${string}Callback` | 'load' | 'add' | 'export'>;

/** The element's methods, each giving a promise. */
type Remote = {
  [Name in keyof Own as Own[Name] extends Function ? Name : never]: Own[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The `detail` of each event. */
export interface ClientEvents {
  ready: null;
  progress: Progress & { visible: boolean };
  load: Report;
  error: { code: string; message: string };
  'camera-change': { camera: Camera; byUser: boolean };
  pick: { hit: Hit | null; x: number; y: number } & Record<
    `${'shift' | 'ctrl' | 'meta' | 'alt'}Key`,
    boolean
  >;
  'measurements-change': MeasuringState;
  'sections-change': Section[];
  'parts-change': PartStates;
  'objects-change': null;
  'lights-change': null;
  'grid-change': { step: number | null };
  'options-change': Options;
  /** A file's own `warnings` do not survive the crossing. */
  export: { format: ExportFormat; warnings: ExportWarning[] };
}

interface Calls {
  /** Gives no report for a model that this page may not read. */
  load(sources: Sources): Promise<Report | undefined>;
  add(sources: Sources): Promise<Report>;
  export(format: ExportFormat, options?: { upright?: boolean }): Promise<File>;
  getCamera(): Promise<Camera>;
  setCamera(camera: Partial<Camera>): Promise<void>;
  getOptions(): Promise<Options>;
  getReport(): Promise<Report | null>;
  addEventListener<Type extends keyof ClientEvents>(
    type: Type,
    listener: (event: CustomEvent<ClientEvents[Type]>) => void,
    options?: AddEventListenerOptions,
  ): void;
}

export type Client = Calls & Remote & EventTarget;
