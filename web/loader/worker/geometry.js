// Takes one model file, of any format, from its content to chunks and a summary.
import { abortError } from '../errors.js';
import { Attributes } from './attributes.js';
import { Building } from './building.js';
import { openContent, readWhole, refuseKind } from './content.js';
import { LIMITS, MIB } from './limits.js';
import { COLORS_CHANGED, readObj } from './obj.js';
import { Preview } from './preview.js';
import { Problems, refusal, warning } from './problems.js';
import { loadReader } from './readers.js';
import { SMALL_FILE_BYTES } from './reading.js';

/** @import { Name, Summary } from '../types.js' */
/** @import { Content } from './content.js' */
/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */
/** @import { ReadKit } from './reader-types.js' */

/**
 * Each helper costs as much memory as 10 MiB of file, and gains less than the one before.
 * @param {number} size
 */
const helpersWorth = (size) =>
  Math.max(Math.round(0.6 * Math.sqrt(size / MIB)), Math.min(Math.ceil(size / (4 * MIB)), 6));

/** What the stages of one import share. */
export class Job {
  problems = new Problems();
  /** @type {'y' | 'z'} The format's up axis. */
  up = 'y';
  #controller = new AbortController();
  #opening;
  #entry;

  /** @param {Opening} opening @param {Entry} entry @param {Content} content */
  constructor(opening, entry, content) {
    this.#opening = opening;
    this.#entry = entry;
    this.tools = opening.tools;
    this.path = entry.path;
    this.signal = this.#controller.signal;
    const size = content.size || 64 * MIB;
    const isSmall = size <= (this.tools.rangeBytes ?? SMALL_FILE_BYTES);
    this.helpers = isSmall ? 0 : Math.min(helpersWorth(size), this.tools.pool.size);
    this.preview = new Preview(this, content.size);
    /** Counts a stream's progress at its source, since its size unpacked may be unknown. */
    this.advance = (/** @type {number} */ bytes) =>
      content.blob && opening.meter.advance(entry.id, bytes);
    /** @type {Promise<never>} */
    this.failed = new Promise((_, reject) =>
      this.signal.addEventListener('abort', () => reject(this.signal.reason)),
    );
    if (opening.signal.aborted) this.fail(abortError());
    opening.signal.addEventListener('abort', () => this.fail(abortError()), {
      signal: this.signal,
    });
  }

  /** Stops all of the import; the first reason stands. */
  fail = (/** @type {unknown} */ reason) => this.#controller.abort(reason);

  /**
   * @param {string} name
   * @param {object} request
   * @param {{ urgent?: boolean, onEvent?: (event: any) => void }} options
   */
  run(name, request, options) {
    return this.tools.pool.run(name, request, {
      ...options,
      helpers: this.helpers,
      signal: this.signal,
    });
  }

  /** @param {object} event */
  emit(event) {
    if (!this.signal.aborted) this.#opening.emit({ ...event, model: this.#entry.id, up: this.up });
  }
}

/** @param {Job} job */
function refuseAsUndrawable({ problems, path }) {
  const { warnings } = problems;
  const cause = warnings.find(({ code }) => code !== 'unknown-statement') ?? warnings[0];
  const detail = cause ? `. ${cause.message.slice(0, -1)}` : ': it has no vertices';
  return refusal('nothing-drawable', { file: path, line: cause?.line, detail });
}

/**
 * @param {ReadKit} kit
 * @param {boolean} patient
 * @param {(libraries: Name[]) => void} onLibraries
 * @returns {Promise<Summary>}
 */
async function readModel(kit, patient, onLibraries) {
  const { job, content, building } = kit;
  const { reader } = content;
  const read = reader && (await (await loadReader(job.tools, reader)).read(kit));
  const own = read ? { reader, ...read } : await readObj(kit, patient, onLibraries);
  await building.finish();
  job.signal.throwIfAborted();
  if (!building.totals.vertices && !own.patches) throw refuseAsUndrawable(job);
  return {
    ...building.totals,
    partNames: [''],
    libraries: [],
    materials: [],
    hasBareFaces: true,
    hasUvs: building.hasUvs,
    up: job.up,
    bytes: content.storedSize(),
    warnings: job.problems.warnings,
    ...own,
  };
}

/**
 * Sends the model's chunks to the page.
 * @param {Opening} opening
 * @param {Entry} entry
 * @param {(libraries: Name[]) => void} onLibraries Called early in a large file.
 * @returns {Promise<Summary>}
 */
export async function importGeometry(opening, entry, onLibraries, patient = false) {
  const content = await openContent(opening, entry, LIMITS.modelBytes, true);
  const job = new Job(opening, entry, content);
  const attributes = new Attributes();
  const building = new Building(job, attributes);
  const helpers = { warning, refusal, refuseKind, readWhole };
  const kit = { opening, entry, job, content, attributes, building, ...helpers };
  try {
    return await Promise.race([job.failed, readModel(kit, patient, onLibraries)]);
  } catch (error) {
    opening.emit({ type: 'discard', model: entry.id });
    if (error !== COLORS_CHANGED) throw error;
  } finally {
    job.fail(abortError());
  }
  return importGeometry(opening, entry, onLibraries, true);
}
