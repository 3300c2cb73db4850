// Marks the chosen kinds of fault in the view, and keeps the marks true as the scene changes.
import { badArgument } from '../../options.js';
import { FAULT_COLORS, FAULTS } from './faults.js';
import { joinBoxes } from './result.js';

/** @import { Mirror } from '../../mirror.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Fault } from './faults.js' */
/** @import { Inspection } from './inspection.js' */
/** @import { FaultRecord, Findings } from './types.js' */

/** A fault is framed with this much of the whole around it, so that one can tell where it is. */
const MARGIN = 0.05;

/** @param {string} color As `#rrggbb`. */
const levelsOf = (color) =>
  Float32Array.from([1, 3, 5], (at) => parseInt(color.slice(at, at + 2), 16) / 255);

/** @param {Findings[]} findings @param {Fault[]} kinds */
const recordsOf = (findings, kinds) =>
  kinds.flatMap((kind) =>
    findings
      .map(({ faults }) => ({ kind, record: faults[FAULTS.indexOf(kind)] }))
      .filter(({ record }) => record.count),
  );

export class Highlights {
  /** Resolves when the marks of the scene as it is now have been drawn. */
  settled = Promise.resolve();

  #workshop;
  #inspection;
  /** @type {Fault[]} */
  #kinds = [];
  /** @type {{ mirror?: Mirror, records: FaultRecord[] }} What the engine has. */
  #sent = { records: [] };
  /** @type {AbortController | undefined} */
  #refreshing;
  #isFinding = false;

  /** @param {Workshop} workshop @param {Inspection} inspection */
  constructor(workshop, inspection) {
    this.#workshop = workshop;
    this.#inspection = inspection;
  }

  /** @param {Fault | Fault[] | 'all'} [faults] @param {{ frame?: boolean }} [options] */
  async highlight(faults = [], { frame } = {}) {
    const kinds = faults === 'all' ? FAULTS : [faults].flat();
    for (const kind of kinds)
      if (!FAULTS.includes(kind))
        throw badArgument(`There is no fault "${kind}". There are ${FAULTS.join(', ')}.`);
    this.#kinds = kinds;
    await this.#refresh(frame);
  }

  /** Rejects if the inspection fails, but not if a newer one takes over. @param {boolean} [frames] */
  #refresh(frames) {
    const { viewport } = this.#workshop;
    this.#refreshing?.abort();
    const { signal } = (this.#refreshing = new AbortController());
    const refresh = async () => {
      const findings = await this.#find(signal);
      if (frames) this.#frame(findings);
      viewport.painter.touch();
      await viewport.draw();
    };
    const refreshed = refresh().catch((error) => {
      if (signal.aborted) return this.settled;
      [this.#kinds, this.#isFinding] = [[], false];
      throw error;
    });
    this.settled = refreshed.catch(() => {});
    return refreshed;
  }

  get #findings() {
    return this.#kinds.length ? this.#inspection.findings : [];
  }

  /** Goes on until it has caught up with the scene. @param {AbortSignal} signal */
  async #find(signal) {
    let findings;
    while (!(findings = this.#findings)) {
      this.#isFinding = true;
      await this.#inspection.find({ signal });
    }
    this.#isFinding = false;
    return findings;
  }

  /** @param {Findings[]} findings */
  #frame(findings) {
    const { gpu, viewport } = this.#workshop;
    const marked = joinBoxes(recordsOf(findings, this.#kinds).map(({ record }) => record.bounds));
    const whole = joinBoxes(findings.map(({ bounds }) => bounds));
    if (!marked || !whole) return;
    const margin = MARGIN * Math.hypot(...whole[1].map((high, axis) => high - whole[0][axis]));
    const box = Float64Array.of(
      ...marked[0].map((low) => low - margin),
      ...marked[1].map((high) => high + margin),
    );
    const { width, height } = viewport.size;
    gpu.call('frame_parts', { box, aspect: width / height });
    viewport.follows = false;
  }

  /** @param {boolean} isScreenshot */
  view(isScreenshot) {
    return { marks: !isScreenshot && !this.#workshop.viewport.painter.loading };
  }

  onOpened() {
    if (this.#kinds.length) this.#refresh().catch(reportError);
  }

  /** @param {Mirror} mirror */
  update(mirror) {
    const { gpu } = this.#workshop;
    const findings = this.#findings;
    if (!findings && !this.#isFinding) this.#refresh().catch(reportError);
    const marks = recordsOf(findings ?? [], this.#kinds);
    const records = marks.map(({ record }) => record);
    const sent = this.#sent;
    const isSame =
      sent.records.length === records.length && records.every((it, i) => it === sent.records[i]);
    if (isSame && sent.mirror === mirror) return;
    gpu.call('clear_marks');
    for (const { kind, record } of marks)
      gpu.call('add_marks', { ...record, color: levelsOf(FAULT_COLORS[kind]) });
    this.#sent = { mirror, records };
  }
}
