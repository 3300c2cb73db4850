// Draws measurements over the picture.
import { create, createDrawing, fillOf, isAhead, moveTo } from './overlay.js';

/** @import { Overlay } from './overlay.js' */
/**
 * Its points are doubles.
 * @typedef {object} Marking
 * @property {Float64Array} points
 * @property {boolean} isArea
 * @property {ArrayBuffer} [arc]
 * @property {ArrayBuffer | Float64Array} labelAt
 * @property {string} text
 * @property {string} [name]
 */

function createLabel() {
  const label = create('div', 'label', { part: 'label' });
  label.append(create('span', 'name'), create('span', 'figure'));
  return label;
}

export class Markings {
  #overlay;
  /** @type {HTMLElement | undefined} */
  #layer;
  #drawing = createDrawing('fill', 'halo', 'line', 'dot-halo', 'dot');
  /** @type {HTMLElement[]} */
  #labels = [];

  /** @param {Overlay} overlay */
  constructor(overlay) {
    this.#overlay = overlay;
  }

  /** @param {Marking[]} markings */
  show(markings) {
    if (!markings.length && !this.#layer) return;
    if (!this.#layer) {
      this.#layer = this.#overlay.addLayer('measurements');
      this.#layer.append(this.#drawing.svg);
    }
    for (const label of this.#labels.splice(markings.length)) label.remove();
    while (this.#labels.length < markings.length)
      this.#labels.push(this.#layer.appendChild(createLabel()));

    // All are projected before any element changes, which would have the page laid out each time.
    const projected = markings.map(({ points, isArea, arc, labelAt }) => ({
      shape: this.#overlay.project(points, isArea),
      arc: arc && this.#overlay.project(arc),
      label: this.#overlay.project(labelAt),
    }));
    let [fills, lines, dots] = ['', '', ''];
    for (const [i, { shape, arc, label }] of projected.entries()) {
      const { isArea, name = '', text } = markings[i];
      moveTo(this.#labels[i], text ? label?.places[0] : undefined);
      [name, text].forEach((content, k) => (this.#labels[i].children[k].textContent = content));
      if (!shape) continue;
      if (isArea) fills += fillOf(shape.places);
      lines += shape.line + (arc?.line ?? '');
      for (const place of shape.places.filter(isAhead)) dots += `M${place}h0`;
    }
    this.#drawing.draw(fills, lines, lines, dots, dots);
  }
}
