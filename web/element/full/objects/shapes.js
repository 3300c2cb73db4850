// Generated shapes. They stand among the open models like any other, but the importer knows nothing
// of them. Their changes wait their turn with those of the files.
import { resolveBackground } from '../../background.js';
import { badArgument } from '../../options.js';
import { modelAt, place } from '../../placement.js';
import { Model } from '../../scene.js';
import { pieceOf, recount, replacePieces, sumTotals, totalsOf } from './geometry.js';
import { completeShape, SHAPE_TYPES } from './shape-types.js';

/** @import { Materials, Report, Summary } from '../../../loader/types.js' */
/** @import { Opened } from '../../loading.js' */
/** @import { Placement } from '../../placement.js' */
/** @import { Revisions } from '../revisions.js' */
/** @import { Workshop } from '../types.js' */
/** @import { Chunk } from './geometry.js' */
/** @import { Shape } from './shape-types.js' */
/** @typedef {ReturnType<typeof completeShape>} WholeShape */

/** @param {Chunk[]} chunks @param {'y' | 'z'} up @returns {Summary} */
const summaryOf = (chunks, up) => ({
  ...sumTotals(chunks.map(totalsOf)),
  partNames: [''],
  libraries: [],
  materials: [],
  hasBareFaces: true,
  hasUvs: true,
  up,
  bytes: 0,
  warnings: [],
});

/** @param {string} title @param {string[]} taken */
function freeName(title, taken) {
  let name = title;
  for (let number = 2; taken.includes(name); number++) name = `${title} ${number}`;
  return name;
}

export class Shapes {
  #workshop;
  #revisions;
  /** @type {WeakMap<Model, WholeShape>} */
  #shapes = new WeakMap();
  #count = 0;

  /** @param {Workshop} workshop @param {Revisions} revisions */
  constructor(workshop, revisions) {
    this.#workshop = workshop;
    this.#revisions = revisions;
  }

  /** @param {Model} model */
  shapeOf(model) {
    return this.#shapes.get(model);
  }

  get #opened() {
    return this.#workshop.stage.opened;
  }

  get #models() {
    return [...this.#opened.models.values()];
  }

  get #names() {
    return [...(this.#opened.report?.models ?? [])];
  }

  /** Gives its index. @param {Shape & Placement} given */
  async add({ position, rotation, scale, parent, ...given }) {
    const { gpu, scene, shadow, viewport } = this.#workshop;
    const shape = completeShape(given);
    if (!given.name) shape.name = freeName(shape.name, this.#names);
    const model = Object.assign(new Model(), { loading: false, up: scene.up ?? 'y' });
    const [chunks, materials] = await Promise.all([this.#generate(shape), this.#paint(shape)]);
    place(gpu, [...this.#models, model], model, { position, rotation, scale, parent });

    Object.assign(model, { pieces: chunks.map(pieceOf), materials });
    const [id, index] = [`shape ${this.#count++}`, this.#opened.models.size];
    this.#shapes.set(model, shape);
    scene.models.add(model);
    this.#opened.models.set(id, model);
    this.#opened.known.summaries.set(id, summaryOf(chunks, model.up));
    this.#settle([...this.#names, shape.name]);
    if (index === 0) {
      shadow.message.textContent = '';
      // The engine can frame it only once it has it.
      await viewport.painter.run(() => this.#workshop.stage.keepsCamera || viewport.frame());
    }
    return index;
  }

  /** What is left out stays. @param {number} index @param {Partial<Shape>} changes */
  async change(index, changes) {
    const { id, model, shape: old } = this.#find(index);
    const shape = completeShape({ ...old, ...changes });
    const names = /** @type {(keyof Shape)[]} */ (Object.keys(SHAPE_TYPES[shape.type].parameters));
    const [chunks, materials] = await Promise.all([
      names.some((name) => shape[name] !== old[name]) ? this.#generate(shape) : null,
      shape.color === old.color ? model.materials : this.#paint(shape),
    ]);
    this.#shapes.set(model, shape);
    model.materials = materials;
    if (chunks) {
      replacePieces(this.#workshop.stage, model, chunks.map(pieceOf));
      this.#opened.known.summaries.set(id, summaryOf(chunks, model.up));
    }
    this.#settle(this.#names.fill(shape.name, index, index + 1));
  }

  /** @param {number} index */
  remove(index) {
    const { id } = this.#find(index);
    this.#opened.models.delete(id);
    this.#opened.known.summaries.delete(id);
    this.#workshop.scene.features?.onRenumbered((other) =>
      other === index ? -1 : other - Number(other > index),
    );
    this.#settle(this.#names.filter((_, other) => other !== index));
  }

  /** Puts the shapes back where they were, unless other files replace all. @param {Opened} opened @param {Opened} addedTo */
  onImported(opened, addedTo) {
    const base = this.#revisions.successors.size ? this.#opened : addedTo;
    const [entries, summaries] = [[...opened.models], [...opened.known.summaries]];
    const names = [.../** @type {Report} */ (opened.report).models];
    [...base.models].forEach(([id, model], index) => {
      const shape = this.#shapes.get(model);
      if (!shape) return;
      entries.splice(index, 0, [id, model]);
      names.splice(index, 0, shape.name);
      summaries.splice(index, 0, [id, /** @type {Summary} */ (base.known.summaries.get(id))]);
    });
    if (entries.length === opened.models.size) return;
    opened.models = new Map(entries);
    opened.known.summaries = new Map(summaries);
    recount(opened, { models: names });
  }

  /** @param {number} index */
  #find(index) {
    const model = modelAt(this.#models, index);
    const shape = this.#shapes.get(model);
    if (!shape) throw badArgument(`Model ${index} is from a file, and no shape.`);
    return { id: [...this.#opened.models.keys()][index], model, shape };
  }

  /** @param {WholeShape} shape @returns {Promise<Chunk[]>} */
  async #generate(shape) {
    const name = `generate_${SHAPE_TYPES[shape.type].generator}`;
    return (await this.#workshop.getHub().call('useToolkit', { ...shape, name })).chunks;
  }

  /** @param {WholeShape} shape @returns {Promise<Materials>} */
  async #paint(shape) {
    const { getHub, shadow } = this.#workshop;
    const request = {
      name: 'generate_material',
      color: resolveBackground(shadow.swatch, shape.color),
    };
    const { values, maps } = await getHub().call('useToolkit', request);
    return { values: [new Uint8Array(values)], textures: Array(maps).fill(null) };
  }

  /** @param {string[]} names Of all models. */
  #settle(names) {
    const { emit, shadow, stage, viewport } = this.#workshop;
    recount(this.#opened, { models: names });
    stage.settle();
    shadow.showPoster(names.length > 0);
    viewport.invalidate();
    emit('objects-change', null);
  }
}
