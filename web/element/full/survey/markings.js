// Draws measurements over the picture.
import { spreadLabels } from './label-layout.js';
import { create, createDrawing, fillOf, isAhead, moveTo } from './overlay.js';

/** @import { Size } from './label-layout.js' */
/** @import { Overlay, Place } from './overlay.js' */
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
  /** @type {WeakMap<HTMLElement, Size>} Since its text was last written. */
  #sizes = new WeakMap();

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
    for (const [i, { shape, arc }] of projected.entries()) {
      const { isArea } = markings[i];
      if (!shape) continue;
      if (isArea) fills += fillOf(shape.places);
      lines += shape.line + (arc?.line ?? '');
      for (const place of shape.places.filter(isAhead)) dots += `M${place}h0`;
    }
    this.#drawing.draw(fills, lines, lines, dots, dots);
    this.#showLabels(
      markings,
      projected.map(({ label }) => label?.places[0]),
    );
  }

  /** @param {Marking[]} markings @param {(Place | undefined)[]} places */
  #showLabels(markings, places) {
    for (const [i, label] of this.#labels.entries()) {
      const contents = [markings[i].name ?? '', markings[i].text];
      const isSame = contents.every((content, k) => label.children[k].textContent === content);
      if (isSame && this.#sizes.get(label)?.width) continue;
      contents.forEach((content, k) => (label.children[k].textContent = content));
      label.hidden = false;
      this.#sizes.delete(label);
    }
    const sizes = this.#labels.map((label) => {
      const size = this.#sizes.get(label) ?? {
        width: label.offsetWidth,
        height: label.offsetHeight,
      };
      this.#sizes.set(label, size);
      return size;
    });
    const wanted = places.map((at, i) => (at && isAhead(at) && markings[i].text ? at : undefined));
    spreadLabels(wanted, sizes).forEach((place, i) => moveTo(this.#labels[i], place));
  }
}
