// Measuring by clicks and taps.
import { KINDS } from './figures.js';
import { Markings } from './markings.js';
import { create, moveTo } from './overlay.js';

/** @import { Vector } from '../../../loader/types.js' */
/** @import { Pick, Picking } from '../picking.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Marking } from './markings.js' */
/** @import { Overlay } from './overlay.js' */
/** @import { Kind, MeasurementRequest } from './types.js' */
/**
 * @typedef {object} Owner
 * @property {(kind: Kind, points: Vector[]) => Marking} markingOf
 * @property {(request: MeasurementRequest) => unknown} add
 * @property {() => void} onChange
 */
/** @typedef {{ x: number, y: number, snap: number }} Aim */

/** In pixels: how far a point snaps, and how near a click must be to count as one on a point. */
const [MOUSE_REACH, TOUCH_REACH, SAME_POINT] = [10, 20, 5];
const DOUBLE_CLICK_MS = 400;

/** By the number of points so far; the last goes on. @type {Record<Kind, string[]>} */
const PROMPTS = {
  point: ['Pick a point'],
  distance: ['Pick the first point', 'Pick the second point'],
  path: ['Pick the first point', 'Pick the next point'],
  angle: ['Pick a point on one arm', 'Pick the corner', 'Pick a point on the other arm'],
  area: ['Pick the first corner', 'Pick the next corner'],
};

export class MeasuringTool {
  /** @type {Kind | null} */
  kind = null;

  #workshop;
  #picking;
  #overlay;
  #owner;
  #draft;
  /** @type {Vector[]} */
  #points = [];
  /** @type {Pick | null} */
  #hovered = null;
  /** @type {Aim | null} Where the mouse rests. */
  #aim = null;
  #isLooking = false;
  #lastTap = { x: NaN, y: NaN, time: 0 };
  /** Taps wait for their picks, and keys must not overtake them. */
  #turn = Promise.resolve();

  /** @type {HTMLElement | undefined} */
  #layer;
  #cursor = create('div', 'cursor');
  #prompt = create('span', '', { role: 'status' });
  #undo = this.#button('Undo', 'Backspace');
  #finish = this.#button('Finish', 'Enter');
  #stop = this.#button('Stop', 'Escape');

  /** @param {Workshop} workshop @param {Picking} picking @param {Overlay} overlay @param {Owner} owner */
  constructor(workshop, picking, overlay, owner) {
    this.#workshop = workshop;
    this.#picking = picking;
    this.#overlay = overlay;
    this.#owner = owner;
    this.#draft = new Markings(overlay);
    const { host, shadow } = workshop;
    shadow.surface.addEventListener('pointermove', (event) =>
      this.#hover(event.buttons || event.pointerType === 'touch' ? null : this.#aimOf(event)),
    );
    shadow.surface.addEventListener('pointerleave', () => this.#hover(null));
    host.addEventListener('camera-change', () => this.#hover(this.#aim));
    host.addEventListener('keydown', (event) => {
      if (!this.kind || event.composedPath()[0] !== host || !this.#press(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  /** @param {Kind | null} kind */
  use(kind) {
    if (kind === this.kind) return;
    this.kind = kind;
    this.#picking.tool = kind && ((event) => this.#tap(event));
    this.#workshop.shadow.surface.toggleAttribute('data-measuring', Boolean(kind));
    if (!this.#layer) {
      const bar = create('div', 'bar', { part: 'prompt', role: 'group', ariaLabel: 'Measuring' });
      bar.append(this.#prompt, this.#undo, this.#finish, this.#stop);
      this.#layer = this.#overlay.addLayer('measuring');
      this.#layer.append(this.#cursor, bar);
    }
    this.dropDraft();
    this.#owner.onChange();
  }

  dropDraft() {
    [this.#points, this.#hovered] = [[], null];
    this.show();
  }

  show() {
    const { kind } = this;
    if (!this.#layer) return;
    this.#layer.hidden = !kind;
    if (!kind) return this.#draft.show([]);
    const [count, hovered] = [this.#points.length, this.#hovered];
    const points = hovered ? [...this.#points, hovered.point] : this.#points;
    this.#draft.show(points.length ? [this.#owner.markingOf(kind, points)] : []);
    const projected = hovered && this.#overlay.project(Float64Array.from(hovered.point));
    moveTo(this.#cursor, projected?.places[0]);
    this.#cursor.classList.toggle('snapped', Boolean(hovered?.snapped));

    const prompt = PROMPTS[kind][Math.min(count, PROMPTS[kind].length - 1)];
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
    this.#undo.hidden = !count;
    this.#finish.hidden = count < KINDS[kind].least;
    this.#stop.textContent = count ? 'Cancel' : 'Stop';
  }

  /** @param {string} textContent @param {string} key */
  #button(textContent, key) {
    const onclick = () => {
      this.#press(key);
      this.#workshop.host.focus({ preventScroll: true });
    };
    return create('button', '', { textContent, title: key, ariaKeyShortcuts: key, onclick });
  }

  /** @param {() => unknown} action */
  #inTurn(action) {
    this.#turn = this.#turn
      .then(action)
      .catch((error) => this.#workshop.emit('error', error))
      .then(() => this.show());
  }

  /** Gives whether the key means something. @param {string} key */
  #press(key) {
    const action = {
      Enter: () => this.#complete(),
      Backspace: () => this.#points.pop(),
      Escape: () => (this.#points.length ? this.dropDraft() : this.use(null)),
    }[key];
    if (action) this.#inTurn(action);
    return Boolean(action);
  }

  #complete() {
    const { kind } = this;
    if (kind && this.#points.length >= KINDS[kind].least)
      this.#owner.add({ kind, points: this.#points.splice(0) });
    this.#hovered = null;
  }

  /** Alt turns snapping off. @param {PointerEvent} event @returns {Aim} */
  #aimOf(event) {
    const reach = event.pointerType === 'touch' ? TOUCH_REACH : MOUSE_REACH;
    return { ...this.#picking.placeOf(event), snap: event.altKey ? 0 : reach };
  }

  /** One pick at a time, of the latest place. @param {Aim | null} aim */
  async #hover(aim) {
    this.#aim = aim && { ...aim };
    if (!this.kind || this.#isLooking) return;
    this.#isLooking = true;
    try {
      for (let sought; sought !== this.#aim;) {
        sought = this.#aim;
        this.#hovered = sought && (await this.#picking.pick(sought.x, sought.y, sought));
        this.show();
        await new Promise(requestAnimationFrame);
      }
    } finally {
      this.#isLooking = false;
    }
  }

  /** @param {Aim} aim @param {Vector | undefined} point */
  #isOn({ x, y, snap }, point) {
    const [place] = (point && this.#overlay.project(Float64Array.from(point))?.places) ?? [];
    return place && Math.hypot(place[0] - x, place[1] - y) <= Math.max(snap / 2, SAME_POINT);
  }

  /** @param {PointerEvent} event */
  #tap(event) {
    const [aim, last, { kind }] = [this.#aimOf(event), this.#lastTap, this];
    this.#lastTap = { ...aim, time: event.timeStamp };
    const isRepeat =
      event.timeStamp - last.time < DOUBLE_CLICK_MS &&
      Math.hypot(aim.x - last.x, aim.y - last.y) <= SAME_POINT;
    this.#inTurn(async () => {
      const hit = await this.#picking.pick(aim.x, aim.y, aim);
      if (!kind || kind !== this.kind) return;
      const [points, { least, most }] = [this.#points, KINDS[kind]];
      const isAt = (/** @type {Vector | undefined} */ point) =>
        point && (String(hit?.point) === String(point) || (most > least && this.#isOn(aim, point)));
      if (isRepeat || isAt(points.at(-1)) || (kind === 'area' && isAt(points[0])))
        return this.#complete();
      if (hit && points.push(hit.point) === most) this.#complete();
    });
  }
}
