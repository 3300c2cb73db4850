// A file that is read again in the same view takes over what was set up for its last version.

/** @import { Opened } from '../loading.js' */
/** @import { Mirror } from '../mirror.js' */
/** @import { Model } from '../scene.js' */
/** @import { Workshop } from './types.js' */

/** @param {string} path */
const fileNameOf = (path) => path.slice(path.lastIndexOf('/') + 1);

/** The models of `opened` that are not in `other`, with their paths. @param {Opened} opened @param {Opened} other */
function ownModels({ models, report }, other) {
  const shared = new Set(other.models.values());
  const listed = [...models.values()].map((model, i) => ({ model, path: report?.models[i] ?? '' }));
  return listed.filter(({ model }) => !shared.has(model));
}

/** Each model that goes, to the one that comes with its path or else its name. @param {Opened} old @param {Opened} opened */
function findSuccessors(old, opened) {
  const [going, coming] = [ownModels(old, opened), new Set(ownModels(opened, old))];
  /** @type {Map<Model, Model>} */
  const successors = new Map();
  for (const keyOf of [String, fileNameOf]) {
    const byKey = new Map([...coming].map((each) => [keyOf(each.path), each]));
    for (const { model, path } of going) {
      const next = byKey.get(keyOf(path));
      if (next && !successors.has(model) && coming.delete(next)) successors.set(model, next.model);
    }
  }
  return successors;
}

export class Revisions {
  /** From the end of an import until it is open, or has failed. @type {Map<Model, Model>} */
  successors = new Map();

  #workshop;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  /**
   * Parts get their names only at the end of an import, so an early picture of what may be a next
   * version would show those that are hidden, or be out of place. The last version stays instead.
   * @param {Mirror} mirror
   */
  update(mirror) {
    const { gpu, scene, stage } = this.#workshop;
    if (![...scene.models].some(({ loading, visible }) => loading && visible)) return;
    const open = new Set(stage.opened.models.values());
    const isAdding = [...open].some(({ visible }) => visible);
    /** @param {Model} model */
    const wouldDiffer = (model) =>
      scene.features?.parts.hidesAny(model) || (model.placement && !isAdding);
    if (!(isAdding || stage.keepsCamera) || ![...open].some(wouldDiffer)) return;
    for (const model of scene.models) {
      model.visible = open.has(model);
      const [object, { visible, loading }] = [mirror.slotOf(model), model];
      if (object !== undefined) gpu.call('show_object', { object, visible, loading });
    }
  }

  /** @param {Opened} opened @param {Opened} base */
  onImported(opened, base) {
    const { opened: old, keepsCamera } = this.#workshop.stage;
    this.successors = base === old || keepsCamera ? findSuccessors(old, opened) : new Map();
    for (const [{ placement, parent, transform }, next] of this.successors)
      Object.assign(next, { placement, parent, transform });
  }

  /** Models that were open are changed only now, so that a failure leaves them as they were. */
  onOpened() {
    const { stage, viewport } = this.#workshop;
    if (viewport.painter.loading) return;
    const open = new Set(stage.opened.models.values());
    for (const model of open) {
      const parent = model.parent && this.successors.get(model.parent);
      if (parent && open.has(parent)) model.parent = parent;
    }
    // The other features have yet to hear of this opening.
    const { successors } = this;
    queueMicrotask(() => successors.clear());
  }
}
