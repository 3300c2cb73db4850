// The list of measurements. The engine does the sums.
import { checkVector } from '../../camera.js';
import { badArgument } from '../../options.js';
import { vectorOf } from '../picking.js';
import { decimalsFor, headline, KINDS, toCsv } from './figures.js';
import { Markings } from './markings.js';
import { MeasuringTool } from './measuring-tool.js';
import { Overlay } from './overlay.js';
import { Subject } from './subject.js';

/** @import { Vector } from '../../../loader/types.js' */
/** @import { Picking } from '../picking.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Marking } from './markings.js' */
/** @import { Kind, Measurement, MeasurementRequest, MeasuringState } from './types.js' */

const MOST_MEASUREMENTS = 1000;

/** @param {any} kind @returns {Kind} */
function checkKind(kind) {
  if (Object.hasOwn(KINDS, kind)) return kind;
  throw badArgument(`A measurement is one of ${Object.keys(KINDS).join(', ')}, not "${kind}".`);
}

/** @param {Kind} kind @param {unknown} points */
function checkPoints(kind, points) {
  const { least, most } = KINDS[kind];
  if (Array.isArray(points) && points.length >= least && points.length <= most)
    return Array.from(points, (point) => checkVector('points', point));
  const count = least === most ? least : `${least} to ${most}`;
  throw badArgument(`"points" must be a list of ${count} for the kind "${kind}".`);
}

export class Measurements {
  #workshop;
  #markings;
  #tool;
  #subject = new Subject();
  /** @type {Map<number, Pick<Measurement, 'id' | 'kind' | 'name' | 'points'> & { marking: Marking }>} */
  #entries = new Map();
  #lastId = 0;
  /** @type {Partial<Record<Kind, number>>} How many of each kind were given a name. */
  #named = {};

  /** @param {Workshop} workshop @param {Picking} picking */
  constructor(workshop, picking) {
    this.#workshop = workshop;
    const overlay = new Overlay(workshop);
    this.#markings = new Markings(overlay);
    this.#tool = new MeasuringTool(workshop, picking, overlay, {
      markingOf: (kind, points) => this.#markingOf(kind, points),
      add: (request) => this.measure(request),
      onChange: () => this.#announce(),
    });
  }

  /** @returns {MeasuringState} */
  get state() {
    return { measurements: this.list(), tool: this.#tool.kind };
  }

  list() {
    return [...this.#entries.keys()].map((id) => this.#describe(id));
  }

  /** @param {MeasurementRequest} request */
  measure(request) {
    const { id = this.#lastId + 1 } = request ?? {};
    const given = { ...(request?.id === undefined ? {} : this.#entry(id)), ...request };
    const kind = checkKind(given.kind);
    const points = checkPoints(kind, given.points);
    if (given.name !== undefined && typeof given.name !== 'string')
      throw badArgument('"name" must be text.');
    if (!this.#entries.has(id) && this.#entries.size >= MOST_MEASUREMENTS)
      throw badArgument(`There can be ${MOST_MEASUREMENTS} measurements at most.`);
    const name =
      given.name ?? `${KINDS[kind].title} ${(this.#named[kind] = (this.#named[kind] ?? 0) + 1)}`;
    this.#lastId = Math.max(this.#lastId, id);
    const marking = { ...this.#markingOf(kind, points), name };
    this.#entries.set(id, { id, kind, name, points, marking });
    this.#changed();
    return this.#describe(id);
  }

  /** @param {number} [id] All, by default. */
  remove(id) {
    if (id === undefined) this.#entries.clear();
    else this.#entries.delete(this.#entry(id).id);
    if (!this.#entries.size) this.#named = {};
    this.#changed();
  }

  /** @param {Kind | null} kind */
  useTool(kind) {
    this.#tool.use(kind === null ? null : checkKind(kind));
  }

  export() {
    return new Blob([toCsv(this.list(), this.#decimals)], { type: 'text/csv' });
  }

  onPicture() {
    this.#markings.show([...this.#entries.values()].map(({ marking }) => marking));
    this.#tool.show();
  }

  onOpened() {
    if (!this.#subject.hasChanged(this.#workshop)) return;
    this.#tool.dropDraft();
    if (this.#entries.size) this.remove();
  }

  get #decimals() {
    return decimalsFor(this.#workshop.stage.opened.report);
  }

  /** @param {number} id */
  #entry(id) {
    const entry = this.#entries.get(id);
    if (!entry) throw badArgument(`There is no measurement ${id}.`);
    return entry;
  }

  /** @param {Kind} kind @param {Vector[]} points */
  #compute(kind, points) {
    const { gpu, viewport } = this.#workshop;
    const packed = Float64Array.from(points.flat());
    const request = { points: packed, closed: kind === 'area', zUp: viewport.upAxis === 'z' };
    const { length, planLength, delta, angle, area, planArea, middle, arc } = gpu.call(
      'measure_points',
      request,
    );
    const figures = {
      point: {},
      distance: { length, planLength, delta: vectorOf(delta) },
      path: { length, planLength },
      angle: { angle },
      area: { area, planArea, length, planLength },
    }[kind];
    return { figures, packed, middle, arc };
  }

  /** Anew each time, since the up axis may have changed. @param {number} id @returns {Measurement} */
  #describe(id) {
    const { kind, name, points } = this.#entry(id);
    const { figures } = this.#compute(kind, points);
    return { id, kind, name, points: structuredClone(points), ...figures };
  }

  /** It may have too few points yet. @param {Kind} kind @param {Vector[]} points @returns {Marking} */
  #markingOf(kind, points) {
    const { figures, packed, middle, arc } = this.#compute(kind, points);
    const isWhole = points.length >= KINDS[kind].least;
    const labelled = { point: points[0], path: points.at(-1), angle: points[1] };
    const labelPoint = labelled[/** @type {keyof typeof labelled} */ (kind)];
    return {
      points: packed,
      isArea: kind === 'area',
      arc: kind === 'angle' ? arc : undefined,
      labelAt: labelPoint ? Float64Array.from(labelPoint) : middle,
      text: isWhole ? headline({ kind, points, ...figures }, this.#decimals) : '',
    };
  }

  #changed() {
    const { gpu, viewport } = this.#workshop;
    if (gpu.gl) this.onPicture();
    else viewport.invalidate();
    this.#announce();
  }

  #announce() {
    this.#workshop.emit('measurements-change', this.state);
  }
}
