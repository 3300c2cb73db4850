// What the frame shows, whether a link, the parent or the visitor asked for it.
import { onDetail } from '../page/dom.js';
import { Access } from './access.js';
import { fetchSettings } from './settings.js';

/** @import { PlinthViewer, Sources } from '../element/plinth-viewer.js' */
/** @import { Progress, Provenance } from '../loader/types.js' */

export class Exhibit {
  access = new Access();
  /** @type {Promise<void>} Resolves when the settings are in, and the last `load` has cleared the scene and begun. */
  turn;
  /** @type {Sources | undefined} Of the last `load`. */
  sources;
  #viewer;
  #notice;
  #bar;

  /**
   * @param {PlinthViewer} viewer
   * @param {HTMLElement} notice Says why there is no model.
   * @param {HTMLProgressElement} bar
   */
  constructor(viewer, notice, bar) {
    this.#viewer = viewer;
    this.#notice = notice;
    this.#bar = bar;
    onDetail(viewer, 'source', (/** @type {Provenance} */ from) => this.access.note(from));
    onDetail(viewer, 'load', () => this.#hideStatus());
    onDetail(viewer, 'error', () => (bar.hidden = true));
    onDetail(viewer, 'progress', (/** @type {Progress} */ { fraction }) => {
      bar.hidden = false;
      if (fraction === null) bar.removeAttribute('value');
      else bar.value = fraction;
    });
    this.turn = fetchSettings().then(({ origins, credentials }) => {
      this.access.listed = origins;
      viewer.credentials = credentials;
    });
  }

  #hideStatus() {
    this.#notice.textContent = '';
    this.#bar.hidden = true;
  }

  clear() {
    this.sources = undefined;
    const cleared = this.turn.then(async () => {
      await this.#viewer.clear();
      // Until a picture under way is done, the engine has the old scene, and would frame it.
      if (this.access.origins.size) await this.#viewer.rendered();
      this.access.origins.clear();
      this.#hideStatus();
    });
    this.turn = cleared.catch(() => {});
    return cleared;
  }

  /**
   * Clears first, so that nothing is left of a scene that the parent may not read.
   * @param {Sources} sources
   */
  load(sources) {
    const cleared = this.clear();
    this.sources = sources;
    let onBegun = () => {};
    this.turn = new Promise((resolve) => (onBegun = resolve));
    const loading = cleared.then(() => {
      // By its first progress, the viewer has named the sources.
      this.#viewer.addEventListener('progress', onBegun, { once: true });
      return this.#viewer.load(sources).catch((error) => {
        if (error.name !== 'AbortError') this.#notice.textContent = error.message;
        throw error;
      });
    });
    loading.then(onBegun, onBegun);
    return loading;
  }

  /** For the visitor, who does not wait for a turn as the parent's calls do. @param {File[]} files */
  async add(files) {
    await this.turn;
    return this.#viewer.add(files);
  }
}
