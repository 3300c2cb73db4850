import { html } from 'lit';
import { Box, Circle, Cone, Cylinder, FileBox, Grid3x3, RotateCcw, Shapes, Trash2 } from 'lucide';
import { SHAPE_TYPES } from '../../../element/full/objects/shape-types.js';
import { onDetail } from '../../../page/dom.js';
import { fileName, formatCount, plural } from '../../text.js';
import { button, hint, icon, iconButton, section } from '../../views/controls.js';
import {
  colorRow,
  numberRow,
  selectRow,
  sliderRow,
  switchRow,
  vectorRow,
} from '../../views/fields.js';
import { shapeBeside } from './beside.js';

/** @import { SceneObject } from '../../../element/full/objects/objects.js' */
/** @import { Parameter, Shape, ShapeType } from '../../../element/full/objects/shape-types.js' */
/** @import { Placement } from '../../../element/placement.js' */
/** @import { Bench, Binding, Panel } from '../../types.js' */

const ICONS = { box: Box, sphere: Circle, cylinder: Cylinder, cone: Cone, grid: Grid3x3 };
const TYPES = /** @type {ShapeType[]} */ (Object.keys(SHAPE_TYPES));

/** `topRadius` becomes "Top radius". @param {string} name */
const labelOf = (name) =>
  name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Each object before its children. @param {SceneObject[]} objects */
function inTreeOrder(objects) {
  /** @type {(parent: number | null, depth: number) => { index: number, depth: number }[]} */
  const below = (parent, depth) =>
    objects.flatMap((object, index) =>
      object.parent === parent ? [{ index, depth }, ...below(index, depth + 1)] : [],
    );
  return below(null, 0);
}

/** @implements {Panel} */
export class ObjectsPanel {
  id = 'objects';
  title = 'Objects';
  icon = Shapes;
  #bench;
  /** @type {SceneObject[]} */
  #objects = [];
  #selected = 0;
  /** @type {Map<number, Partial<Shape>>} By index. A drag makes more than can be built. */
  #unbuilt = new Map();

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    onDetail(bench.viewer, 'pick', (/** @type {{ hit: { model: number } | null }} */ { hit }) => {
      if (hit && bench.openPanel === this) this.#select(hit.model);
    });
  }

  onOpen() {
    this.#attempt(() => this.#refresh());
  }

  onModel() {
    if (this.#bench.openPanel === this) this.onOpen();
  }

  async #refresh() {
    this.#objects = await this.#bench.viewer.objects();
    this.#select(Math.max(Math.min(this.#selected, this.#objects.length - 1), 0));
  }

  /** @param {number} index */
  #select(index) {
    this.#selected = index;
    this.#bench.redraw();
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    const { workspace } = this.#bench;
    try {
      await action();
    } catch (/** @type {any} */ error) {
      if (workspace.canShowModels) workspace.showError('That could not be changed', error.message);
    }
  }

  /** @param {ShapeType} type */
  async #add(type) {
    const { viewer } = this.#bench;
    const index = await viewer.addShape(shapeBeside(type, await viewer.objects(), viewer.upAxis));
    await this.#refresh();
    this.#select(index);
    viewer.frame({ eased: true });
  }

  /** @param {number} index @param {Partial<Shape>} changes */
  async #reshape(index, changes) {
    const isBuilding = this.#unbuilt.has(index);
    this.#unbuilt.set(index, { ...this.#unbuilt.get(index), ...changes });
    if (isBuilding) return;
    try {
      for (let built, wanted; (wanted = this.#unbuilt.get(index) ?? {}) !== built; built = wanted)
        await this.#bench.viewer.changeShape(index, wanted);
      await this.#refresh();
    } finally {
      this.#unbuilt.delete(index);
    }
  }

  render() {
    const object = this.#objects[this.#selected];
    const adders = TYPES.map((type) =>
      button(SHAPE_TYPES[type].title, () => this.#attempt(() => this.#add(type)), {
        icon: ICONS[type],
      }),
    );
    return [
      section('Add a shape', html`<div class="adders">${adders}</div>`),
      section('Scene', object ? this.#list() : hint('Open a model, or add a shape.')),
      this.#patchSection(),
      object?.shape ? this.#shapeSection(object.shape) : null,
      object ? this.#transformSection(object) : null,
    ];
  }

  #list() {
    const entry = (/** @type {{ index: number, depth: number }} */ { index, depth }) => {
      const { name, shape, triangles } = this.#objects[index];
      return html`<button
        class="quiet"
        style="--depth: ${depth}"
        aria-pressed=${index === this.#selected}
        @click=${() => this.#select(index)}
      >
        ${icon(shape ? ICONS[shape.type] : FileBox)}
        <span class="name">${shape ? name : fileName(name)}</span>
        <span class="muted">${plural(triangles, 'triangle')}</span>
      </button>`;
    };
    return html`<div class="objects" role="group" aria-label="Objects in the scene">
      ${inTreeOrder(this.#objects).map(entry)}
    </div>`;
  }

  #patchSection() {
    const count = this.#objects.reduce((sum, { patches }) => sum + patches, 0);
    if (!count) return null;
    return section(`${formatCount(count)} Bézier ${count === 1 ? 'patch' : 'patches'}`, [
      sliderRow('Tessellation', this.#bench.option('tessellation'), { min: 1, max: 64, step: 1 }),
    ]);
  }

  /** @param {Shape} built */
  #shapeSection(built) {
    const index = this.#selected;
    /** @type {Record<string, any>} */
    const shape = { ...built, ...this.#unbuilt.get(index) };
    /** @type {(name: string, tidy?: (value: any) => unknown) => Binding<any>} */
    const bind = (name, tidy = (value) => value) => ({
      value: shape[name],
      onChange: (value) => this.#attempt(() => this.#reshape(index, { [name]: tidy(value) })),
    });
    const field = (/** @type {[string, Parameter]} */ [name, { initial, min, max, isCount }]) => {
      if (typeof initial === 'boolean') return switchRow(labelOf(name), bind(name));
      return isCount
        ? numberRow(labelOf(name), bind(name, Math.round), { min, max, step: 1 })
        : numberRow(labelOf(name), bind(name), { min, max });
    };
    const { title, parameters } = SHAPE_TYPES[built.type];
    const remove = () => this.#attempt(() => this.#bench.viewer.removeShape(index));
    return section(
      title,
      [Object.entries(parameters).map(field), colorRow('Colour', bind('color'))],
      iconButton(Trash2, `Remove ${built.name}`, remove),
    );
  }

  /** @param {SceneObject} object */
  #transformSection({ position, rotation, scale, parent }) {
    const index = this.#selected;
    const place = (/** @type {Placement} */ changes) =>
      this.#attempt(() =>
        this.#bench.viewer.place(index, { position, rotation, scale, parent, ...changes }),
      );
    /** @type {<Value>(name: keyof Placement, value: Value) => Binding<Value>} */
    const bind = (name, value) => ({ value, onChange: (changed) => place({ [name]: changed }) });
    const parents = this.#objects.flatMap(({ name }, other) =>
      this.#descendsFrom(other, index) ? [] : [[`#${other}`, fileName(name)]],
    );
    const parentBinding = {
      value: parent === null ? '' : `#${parent}`,
      onChange: (/** @type {string} */ key) =>
        this.#attempt(() => this.#bench.viewer.setParent(index, key ? Number(key.slice(1)) : null)),
    };
    const reset = () => place({ position: undefined, rotation: undefined, scale: undefined });
    return section(
      'Transform',
      [
        vectorRow('Position', bind('position', position)),
        vectorRow('Rotation', bind('rotation', rotation), { unit: '°' }),
        vectorRow('Scale', bind('scale', scale)),
        parents.length
          ? selectRow('Parent', parentBinding, { '': 'None', ...Object.fromEntries(parents) })
          : null,
        parent === null ? null : hint('It is moved, turned and scaled within its parent.'),
      ],
      iconButton(RotateCcw, 'Reset the transform', reset),
    );
  }

  /** Also true of the ancestor itself. @param {number | null} index @param {number} ancestor */
  #descendsFrom(index, ancestor) {
    while (index !== null && index !== ancestor) index = this.#objects[index].parent;
    return index === ancestor;
  }
}
