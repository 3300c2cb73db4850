// Lines, labels and handles over the picture. They are elements, so no screenshot has them.
/* global OVERLAY_STYLE */

/** @import { Workshop } from '../types.js' */
/** @typedef {[x: number, y: number]} Place In CSS pixels; NaN behind the eye. */
/** @typedef {{ places: Place[], line: string }} Projection `line` is an SVG path. */

const sheet = new CSSStyleSheet();
sheet.replaceSync(OVERLAY_STYLE);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const create = (tag, className, properties) =>
  Object.assign(document.createElement(tag), { className }, properties);

/** An SVG element with a path of each class. @param {string[]} classes */
export function createDrawing(...classes) {
  const [svg, ...paths] = ['svg', ...classes.map(() => 'path')].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  paths.forEach((path, i) => path.setAttribute('class', classes[i]));
  svg.setAttribute('aria-hidden', 'true');
  svg.append(...paths);
  /** @param {string[]} outlines One for each path. */
  const draw = (...outlines) => paths.forEach((path, i) => path.setAttribute('d', outlines[i]));
  return { svg, draw };
}

/** @param {Place} place */
export const isAhead = ([x]) => Number.isFinite(x);

/** The SVG path that fills them, if all are ahead. @param {Place[]} places */
export const fillOf = (places) => (places.every(isAhead) ? `M${places.join('L')}z` : '');

/** @param {HTMLElement} element @param {Place | undefined} place */
export function moveTo(element, place) {
  element.hidden = !place || !isAhead(place);
  if (place) Object.assign(element.style, { left: `${place[0]}px`, top: `${place[1]}px` });
}

/** @param {ArrayBuffer} buffer @returns {Place[]} */
function placesIn(buffer) {
  const numbers = new Float64Array(buffer);
  return Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
}

export class Overlay {
  #workshop;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  /** Adds a layer over the picture, and under the hotspots. @param {string} part */
  addLayer(part) {
    const { host, shadow } = this.#workshop;
    const root = /** @type {ShadowRoot} */ (host.shadowRoot);
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    return root.insertBefore(create('div', 'layer', { part }), shadow.hotspots);
  }

  /** Moves `place` in from the edges. @param {Place} place @param {number} margin */
  keepInView(place, margin) {
    const { width, height } = this.#workshop.viewport.size;
    for (const [axis, size] of [width, height].entries())
      place[axis] = Math.min(Math.max(place[axis], margin), size - margin);
  }

  /**
   * Where points are in the last picture. Null while it has no model.
   * @param {ArrayBuffer | ArrayBufferView} points As doubles.
   * @returns {Projection | null}
   */
  project(points, closed = false) {
    const { stage, viewport } = this.#workshop;
    const [model] = stage.opened.models.values();
    const request = { ...viewport.size, points, closed };
    const reply = model?.visible && viewport.painter.probe('project_points', model, request);
    if (!reply) return null;
    const strokes = placesIn(reply.ends).map((place, i) => `${i % 2 ? 'L' : 'M'}${place}`);
    return { places: placesIn(reply.places), line: strokes.join('') };
  }
}
