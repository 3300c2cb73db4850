// What the hub and a lazily loaded reader expect of each other. readers.js chooses the reader.
//
// A reader is a bundle of its own, so a module that it imports from the hub is a second copy. That
// is fine for plain helpers, but not for problems.js or what imports it: those come by argument.
import type { Summary } from '../types.js';
import type { Attributes } from './attributes.js';
import type { Building } from './building.js';
import type { Content, readWhole, refuseKind } from './content.js';
import type { Entry } from './file-set.js';
import type { Job } from './geometry.js';
import type { Aside } from './lazy/bpt.js';
import type { findImages, Outfit } from './materials.js';
import type { Opening } from './open.js';
import type { Problems, refusal, warning } from './problems.js';
import type { Tools } from './service.js';

/** A file of lazy/, with its URL in element/assets.js. */
export type ReaderName = 'gltf' | 'bpt' | 'meshes';

interface Common {
  opening: Opening;
  entry: Entry;
  warning: typeof warning;
}

export interface ReadKit extends Common {
  /** Runs jobs, takes `problems` and progress, and emits events. Set `job.up` before any chunk. */
  job: Job;
  content: Content;
  /** What the drafts given to `building` cite. */
  attributes: Attributes;
  /** Sends chunks to the page: `addDraft`, or `send` for any job that replies with `chunks`. */
  building: Building;
  refusal: typeof refusal;
  refuseKind: typeof refuseKind;
  readWhole: typeof readWhole;
}

export interface DressKit extends Common {
  summary: Summary;
  problems: Problems;
  findImages: typeof findImages;
}

export interface Reader {
  /** Its own warnings and refusals, as in problems.js. No code may be another reader's. */
  WORDING?: Record<string, [cause: string, remedy: string]>;
  /**
   * Gives what it knows of the summary, once it has started every build. The hub waits for those,
   * and adds their totals, the warnings, and one unnamed part with no material.
   * Plain text that proves to be something else may be left unread, by giving nothing: it is then
   * read as OBJ.
   */
  read(kit: ReadKit): Promise<Partial<Summary> | undefined>;
  /**
   * Gives a surface for each material number. It is asked again whenever files are added, with only
   * the summary to go by, so `read` keeps what this needs in `summary.kept`. Without it, or if it gives
   * nothing, the summary's `libraries` and `materials` are looked up as an OBJ's are.
   */
  dress?(kit: DressKit): Promise<Outfit> | undefined;
  /** Of `bpt` alone: makes patches of the statements that the OBJ reader set aside. */
  readFreeForm?(kit: ReadKit, asides: Aside[]): Promise<Partial<Summary>>;
  /** Gets ready while a viewer is idle. `open` reads a sample, and shows nothing. */
  prepare?(tools: Tools, open: (path: string, blob: Blob) => Promise<unknown>): Promise<void>;
}
