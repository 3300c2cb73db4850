// Reads an OBJ file. Its two stages overlap: a draft is built as soon as all that it cites has
// been read.
import { sizeOf } from '../channel.js';
import { Ledger } from './ledger.js';
import { LIMITS, sizeText } from './limits.js';
import { refusal } from './problems.js';
import { loadReader } from './readers.js';
import { readRanges } from './reading.js';

/** @import { Name } from '../types.js' */
/** @import { Scattered } from './building.js' */
/** @import { Draft } from './ledger.js' */
/** @import { ReadKit } from './reader-types.js' */

/** Thrown when faces were built with vertex colours that the rest of the file proves wrong. */
export const COLORS_CHANGED = new Error();

/**
 * @param {ReadKit} kit
 * @param {boolean} patient Build nothing before the end of the file.
 * @param {(libraries: Name[]) => void} onLibraries
 */
export async function readObj(kit, patient, onLibraries) {
  const { job, content, attributes, building } = kit;
  const ledger = new Ledger(job.path, content.decoder);
  /** @type {{ draft: Draft, styles: Uint32Array, bases: number[], progress: number }[]} */
  const waiting = [];
  /** @type {Scattered[]} */
  const scattered = [];
  /** @type {import('./lazy/bpt.js').Aside[]} */
  const asides = [];
  let [elements, heldBytes, progressLeft, isFirst] = [0, 0, 0, true];

  /** @param {(needs: Uint32Array) => boolean} isReady */
  const buildWaiting = (isReady) => {
    while (waiting.length && isReady(new Uint32Array(waiting[0].draft.needs))) {
      const [{ draft, styles, bases, progress }] = waiting.splice(0, 1);
      building.addDraft(draft, styles, bases, progress);
    }
  };

  await readRanges(content, job, (range) => {
    job.problems.addNotes(range.notes, job.path, ledger.lines);
    heldBytes += sizeOf(range);
    if (heldBytes > LIMITS.geometryBytes)
      throw refusal('too-large', {
        file: job.path,
        detail: `${sizeText(LIMITS.geometryBytes)} of geometry in memory`,
      });
    const [bases, linesBefore, styles] = [attributes.counts, ledger.lines, ledger.settle(range)];
    asides.push({ freeForm: range.freeForm, weights: range.weights, styles, bases, linesBefore });
    const { colorState } = attributes;
    attributes.add(range);
    elements += range.elements;
    if (isFirst && job.helpers && ledger.libraries.size)
      onLibraries([...ledger.libraries.values()]);
    isFirst = false;

    // A quarter of the work on faces is building them.
    const later = range.elements ? range.size / 4 : 0;
    job.advance(range.size - later);
    if (range.drafts) waiting.push({ draft: range.drafts[0], styles, bases, progress: later });
    else progressLeft += later;
    if (range.scattered && range.binEnds)
      scattered.push({
        words: new Uint32Array(range.scattered),
        binEnds: new Uint32Array(range.binEnds),
        styles,
      });

    // What colours mean depends on the whole file; nearly always the first of them tell.
    if (building.started && attributes.colorState !== colorState) throw COLORS_CHANGED;
    if (!patient && !attributes.hasPaint)
      buildWaiting((needs) => attributes.counts.every((count, kind) => needs[kind] <= count));
  });
  job.signal.throwIfAborted();

  attributes.finish();
  buildWaiting(() => true);
  building.addScattered(scattered, progressLeft);
  if (!elements) building.addCloud(0);
  const hasFreeForm = asides.some(({ freeForm }) => freeForm.byteLength);
  return {
    ...(hasFreeForm && (await (await loadReader(job.tools, 'bpt')).readFreeForm?.(kit, asides))),
    partNames: ledger.partNames.length ? ledger.partNames : [''],
    libraries: [...ledger.libraries.values()],
    materials: ledger.materials,
    hasBareFaces: ledger.hasBareFaces,
  };
}
