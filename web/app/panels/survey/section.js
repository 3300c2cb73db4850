import { FlipVertical2, Slice, Trash2 } from 'lucide';
import { decimalsFor, fixed } from '../../../element/full/survey/figures.js';
import { MOST_SECTIONS } from '../../../element/full/survey/section-requests.js';
import { button, buttonRow, hint, iconButton, section } from '../../views/controls.js';
import {
  colorRow,
  numberRow,
  segments,
  sliderRow,
  switchRow,
  vectorRow,
} from '../../views/fields.js';

/** @import { Section, SectionRequest } from '../../../element/full/survey/types.js' */
/** @import { Vector } from '../../../loader/types.js' */
/** @import { Bench, Panel } from '../../types.js' */

const AXES = /** @type {const} */ (['x', 'y', 'z']);
const DIRECTIONS = { x: 'X', y: 'Y', z: 'Z', view: { label: 'Free', tip: 'Face the camera' } };

/** @param {Vector} vector @param {(part: number, axis: number) => number} change */
const mapped = (vector, change) => /** @type {Vector} */ (vector.map(change));

/** @implements {Panel} */
export class SectionPanel {
  id = 'section';
  title = 'Section';
  icon = Slice;
  #bench;
  /** @type {Section[]} */
  #sections = [];

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    bench.viewer.addEventListener('sections-change', (event) =>
      this.#show(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** Their ranges follow the scene. */
  async onModel() {
    if (this.#sections.length) this.#show(await this.#bench.viewer.sections());
  }

  render() {
    const disabled = this.#sections.length >= MOST_SECTIONS || !this.#bench.viewer.report;
    const adder = (/** @type {string} */ label, /** @type {string} */ direction) =>
      button(label, () => this.#set([...this.#sections, { normal: this.#facing(direction) }]), {
        disabled,
      });
    return [
      section('Add a plane', [
        buttonRow(...AXES.map((axis) => adder(axis.toUpperCase(), axis)), adder('Free', 'view')),
        hint('Drag its middle handle to slide it, and those on its edges to tilt it.'),
      ]),
      ...this.#sections.map((each, index) => this.#card(each, index)),
    ];
  }

  /** @param {Section[]} sections */
  #show(sections) {
    this.#sections = sections;
    this.#bench.redraw();
  }

  /** @param {SectionRequest[]} sections */
  #set(sections) {
    this.#bench.viewer.setSections(sections);
  }

  /** The normal that cuts away the camera's side. @param {string} direction An axis, or `view`. */
  #facing(direction) {
    const { eye, target } = this.#bench.viewer.camera;
    const back = mapped(eye, (part, axis) => part - target[axis]);
    if (direction === 'view') return back;
    return mapped(back, (part, axis) => (AXES[axis] === direction ? Math.sign(part) || 1 : 0));
  }

  /** @param {Section} plane @param {number} index */
  #card(plane, index) {
    const { point, normal, range } = plane;
    const change = (/** @type {SectionRequest} */ changes) =>
      this.#set(this.#sections.map((each, at) => (at === index ? { ...each, ...changes } : each)));
    /** @type {<Name extends keyof Section>(name: Name) => import('../../types.js').Binding<Section[Name]>} */
    const field = (name) => ({
      value: plane[name],
      onChange: (value) => change({ [name]: value }),
    });

    // Along an axis, the position is that coordinate, whichever side is cut away.
    const axis = normal.findIndex((part) => Math.abs(part) === 1);
    const way = mapped(normal, (part) => part * (normal[axis] ?? 1));
    const position = way.reduce((sum, part, at) => sum + part * point[at], 0);
    const ends = range.map((length) => position + length * (normal[axis] ?? 1));
    const [min, max] = [Math.min(...ends), Math.max(...ends)];
    const decimals = decimalsFor(this.#bench.viewer.report);
    const moveTo = (/** @type {number} */ wanted) =>
      change({ point: mapped(point, (part, at) => part + way[at] * (wanted - position)) });
    const percent = (100 * (position - min)) / (max - min) || 0;
    const turnTo = (/** @type {Vector} */ wanted) =>
      wanted.some(Boolean) && change({ normal: wanted });

    const title = `Section ${index + 1}`;
    const direction = {
      value: AXES[axis] ?? 'view',
      onChange: (/** @type {string} */ wanted) => turnTo(this.#facing(wanted)),
    };
    const rounded = mapped(normal, (part) => Number(fixed(part, 4)));
    return section(
      title,
      [
        segments(`Direction of ${title.toLowerCase()}`, direction, DIRECTIONS),
        axis < 0 ? vectorRow('Normal', { value: rounded, onChange: turnTo }) : null,
        sliderRow(
          'Slide',
          { value: percent, onChange: (share) => moveTo(min + (share * (max - min)) / 100) },
          { min: 0, max: 100, step: 0.5, format: (share) => `${Math.round(share)}%` },
        ),
        numberRow(axis < 0 ? 'Along normal' : `At ${AXES[axis].toUpperCase()}`, {
          value: Number(fixed(position, decimals + 1)),
          onChange: moveTo,
        }),
        switchRow('Cut', field('enabled')),
        switchRow('Fill solids', field('caps')),
        switchRow('Show handles', field('handles')),
        colorRow('Colour', field('color')),
      ],
      [
        iconButton(FlipVertical2, `Flip ${title.toLowerCase()}`, () =>
          turnTo(mapped(normal, (part) => -part)),
        ),
        iconButton(Trash2, `Remove ${title.toLowerCase()}`, () =>
          this.#set(this.#sections.filter((each) => each !== plane)),
        ),
      ],
    );
  }
}
