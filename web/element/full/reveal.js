// The `reveal` event: the last moment to set options for a load's first picture.

/** @import { Workshop } from './types.js' */

export class Reveal {
  #workshop;
  #isAnnounced = false;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  update() {
    const { emit, scene, stage } = this.#workshop;
    if (this.#isAnnounced) return;
    const open = new Set(stage.opened.models.values());
    this.#isAnnounced = [...scene.models].some((model) => model.visible && !open.has(model));
    if (this.#isAnnounced) emit('reveal', null);
  }

  onOpened() {
    this.#isAnnounced &&= this.#workshop.viewport.painter.loading;
  }
}
