// Hides, selects and frames parts and materials. The states belong to a model, so they outlast an
// `add` and a lost context, and pass by name to its next version.
import { inSlices, inSteps } from '../slices.js';
import { Catalog, KINDS } from './catalog.js';
import { growTree } from './tree.js';

/** @import { Mirror } from '../../mirror.js' */
/** @import { Opened } from '../../loading.js' */
/** @import { Model } from '../../scene.js' */
/** @import { Revisions } from '../revisions.js' */
/** @import { Workshop } from '../types.js' */
/** @import { ModelStates, Numbers, PartStates, Targets } from './types.js' */
/** @typedef {(state: number, isTarget: boolean, isKindNamed: boolean) => number} Rule */

/** As in src/core/part_states.h. */
const [HIDDEN, SELECTED] = [1, 2];
/** Only while a rule is being applied. */
const TARGET = 4;

/** @type {ModelStates} */
const NO_STATES = { parts: new Uint8Array(), materials: new Uint8Array() };

/** @param {ModelStates} a @param {ModelStates} b */
export const hideTheSame = (a, b) =>
  KINDS.every((kind) => {
    const isSame = (/** @type {number} */ _, /** @type {number} */ i) =>
      !((a[kind][i] ^ b[kind][i]) & HIDDEN);
    return a[kind] === b[kind] || (a[kind].every(isSame) && b[kind].every(isSame));
  });

/** @param {Uint8Array} states @param {Uint8Array} old As long, or empty. */
function areAlike(states, old) {
  for (let i = 0; i < states.length; i++) if (states[i] !== (old.length && old[i])) return false;
  return true;
}

/** Those that share a name are matched in order. @param {Uint8Array} states @param {string[]} oldNames @param {string[]} names */
function passOn(states, oldNames, names) {
  /** @type {Map<string, number[]>} */
  const byName = new Map();
  for (let i = states.length; i--;) {
    const stack = byName.get(oldNames[i]) ?? [];
    stack.push(states[i]);
    byName.set(oldNames[i], stack);
  }
  return Uint8Array.from(names, (name) => byName.get(name)?.pop() ?? 0);
}

export class Parts {
  #workshop;
  #revisions;
  /** @type {Catalog | undefined} */
  #catalog;
  /** @type {WeakMap<Model, ModelStates>} Each is replaced, never changed. */
  #states = new WeakMap();
  #hasStates = false;

  /** @param {Workshop} workshop @param {Revisions} revisions */
  constructor(workshop, revisions) {
    this.#workshop = workshop;
    this.#revisions = revisions;
  }

  get catalog() {
    return (this.#catalog ??= new Catalog(this.#workshop.stage.opened));
  }

  /** What C takes as the request's `parts` and `materials`. @param {Model} model */
  statesOf(model) {
    return this.#states.get(model) ?? NO_STATES;
  }

  /** By the model's own numbers. @param {Model} model @param {number} part @param {number} [material] */
  isHidden(model, part, material = -1) {
    const { parts, materials } = this.statesOf(model);
    return Boolean((parts[part] | materials[material]) & HIDDEN);
  }

  /** @param {Model} model */
  hidesAny(model) {
    return !hideTheSame(this.statesOf(model), NO_STATES);
  }

  /** @returns {PartStates} */
  get states() {
    return { hidden: this.#numbersWith(HIDDEN), selected: this.#numbersWith(SELECTED) };
  }

  /** @param {number} flag */
  #numbersWith(flag) {
    /** @type {Numbers} */
    const numbers = { parts: [], materials: [] };
    for (const { model, first } of this.catalog.listings) {
      for (const kind of KINDS) {
        const [states, found, offset] = [this.statesOf(model)[kind], numbers[kind], first[kind]];
        for (let i = 0; i < states.length; i++) if (states[i] & flag) found.push(offset + i);
      }
    }
    return numbers;
  }

  /** @param {Targets} targets */
  hide(targets) {
    this.#change(targets, (state, isTarget) => (isTarget ? state | HIDDEN : state));
  }

  /** @param {Targets} [targets] */
  show(targets) {
    const isAll = targets === undefined;
    this.#change(targets ?? [], (state, isTarget) => (isTarget || isAll ? state & ~HIDDEN : state));
  }

  /** @param {Targets} targets */
  isolate(targets) {
    this.#change(targets, (state, isTarget, isKindNamed) =>
      isTarget || !isKindNamed ? state & ~HIDDEN : state | HIDDEN,
    );
  }

  /** @param {Targets} [targets] */
  select(targets = []) {
    this.#change(targets, (state, isTarget) => (isTarget ? state | SELECTED : state & ~SELECTED));
  }

  /** The states that `rule` makes of the present ones, by model. @param {Targets} targets @param {Rule} rule */
  #apply(targets, rule) {
    const { catalog } = this;
    const numbers = catalog.resolve(targets);
    const made = new Map(catalog.listings.map(({ model }) => [model, { ...NO_STATES }]));
    for (const kind of KINDS) {
      const states = new Uint8Array(catalog.count[kind]);
      for (const { model, names, first } of catalog.listings) {
        const own = states.subarray(first[kind], first[kind] + names[kind].length);
        own.set(this.statesOf(model)[kind]);
        /** @type {ModelStates} */ (made.get(model))[kind] = own;
      }
      for (const number of numbers[kind]) states[number] |= TARGET;
      // A table, since there may be very many parts.
      const outcomes = Uint8Array.from({ length: 2 * TARGET }, (_, state) =>
        rule(state & ~TARGET, state >= TARGET, numbers[kind].length > 0),
      );
      for (let i = 0; i < states.length; i++) states[i] = outcomes[states[i]];
    }
    return made;
  }

  /** @param {Targets} targets @param {Rule} rule */
  #change(targets, rule) {
    const { viewport, emit } = this.#workshop;
    let isChanged = false;
    for (const [model, states] of this.#apply(targets, rule)) {
      const old = this.statesOf(model);
      if (KINDS.every((kind) => areAlike(states[kind], old[kind]))) continue;
      this.#states.set(model, states);
      isChanged = this.#hasStates = true;
    }
    if (!isChanged) return;
    viewport.painter.touch();
    viewport.invalidate();
    emit('parts-change', this.states);
  }

  /** @param {Targets} [targets] All that is shown, by default. @param {{ eased?: boolean }} [options] */
  async frame(targets, { eased } = {}) {
    const { gpu, scene, viewport } = this.#workshop;
    const wanted =
      targets === undefined
        ? this.#apply([], (state) => state | SELECTED)
        : this.#apply(targets, (_, isTarget) => (isTarget ? SELECTED : 0));
    /** @param {Mirror} mirror */
    function* bound(mirror) {
      /** @type {ArrayBuffer | undefined} */
      let box;
      for (const [model, states] of wanted) {
        const [object, { pageIn }] = [mirror.slotOf(model), mirror];
        if (object === undefined) continue;
        ({ box } = yield* inSteps(gpu, 'bound_parts', { object, pageIn, box, ...states }));
      }
      return box;
    }
    const box = await viewport.painter.run((mirror) => inSlices(bound(mirror)));
    const { width, height } = viewport.size;
    const jump = () => gpu.call('frame_parts', { box, aspect: width / height });
    if (eased) return void scene.features?.moves.ease(jump);
    jump();
    viewport.follows = false;
    viewport.invalidate();
  }

  /** Each open model, with the reply of pl_list_spans. */
  listSpans() {
    const { gpu, viewport } = this.#workshop;
    return viewport.painter.run((mirror) =>
      this.catalog.listings.map((listing) => {
        const { uses } = gpu.call('list_spans', { object: mirror.slotOf(listing.model) });
        return { listing, uses: new Uint32Array(uses) };
      }),
    );
  }

  async tree() {
    const models = await this.listSpans();
    function* growAll() {
      const roots = [];
      for (const { listing, uses } of models) roots.push(yield* growTree(listing, uses));
      return roots;
    }
    return inSlices(growAll());
  }

  /** @param {Opened} opened */
  onImported(opened) {
    if (!this.#hasStates) return;
    const namesOf = new Map(new Catalog(opened).listings.map(({ model, names }) => [model, names]));
    for (const { model, names: old } of this.catalog.listings) {
      const [next, states] = [this.#revisions.successors.get(model), this.#states.get(model)];
      const names = next && namesOf.get(next);
      if (!names || !states) continue;
      const [parts, materials] = KINDS.map((kind) => passOn(states[kind], old[kind], names[kind]));
      this.#states.set(next, { parts, materials });
    }
  }

  onOpened() {
    this.#catalog = undefined;
    if (!this.#hasStates) return;
    this.#hasStates = this.catalog.listings.some(({ model }) => this.#states.has(model));
    this.#workshop.emit('parts-change', this.states);
  }

  /** @param {Mirror} mirror */
  *prepare(mirror) {
    const { gpu, scene } = this.#workshop;
    for (const model of [...scene.models]) {
      const [object, states] = [mirror.slotOf(model), this.#states.get(model)];
      if (object === undefined || !states) continue;
      gpu.call('set_part_states', { object, ...states });
      yield* inSteps(gpu, 'arrange_pieces', { object, pageIn: mirror.pageIn });
    }
  }
}
