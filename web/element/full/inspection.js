// Has the workers measure the open models.

/** @import { Workshop } from './types.js' */

export class Inspection {
  #workshop;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.#workshop = workshop;
  }

  async inspect() {
    const { stage, getHub } = this.#workshop;
    let area = 0;
    for (const model of [...stage.opened.models.values()])
      for (const { bytes } of model.chunks)
        area += (await getHub().call('useToolkit', { name: 'measure', chunk: bytes.slice(0) }))
          .area;
    return { area };
  }
}
