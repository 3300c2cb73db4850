import { checkOption } from '../element/options.js';
import { onDetail } from '../page/dom.js';

/** @import { Options } from '../element/options.js' */
/** @import { Settings } from './settings.js' */
/** @import { Viewer } from './types.js' */

/** @param {string} name */
const settingOf = (name) => `option.${name}`;

/** @param {string} name @param {unknown} value */
function isAllowed(name, value) {
  try {
    checkOption(name, value);
    return true;
  } catch {
    return false;
  }
}

/** The viewer's options that the user chose. Those from a link or a script are not kept. */
export class Preferences {
  #viewer;
  #settings;
  /** To tell which option the element's own controls have changed. */
  #known;

  /** @param {Viewer} viewer @param {Settings} settings */
  constructor(viewer, settings) {
    this.#viewer = viewer;
    this.#settings = settings;
    /** As the page has them before any choice. */
    this.usual = this.#known = viewer.options;
    const stored = Object.entries(this.usual).map(([name, usual]) => [
      name,
      settings.get(settingOf(name), usual, (value) => isAllowed(name, value)),
    ]);
    this.apply(Object.fromEntries(stored));
    onDetail(viewer, 'options-change', (/** @type {Options} */ options) => {
      const known = new Map(Object.entries(this.#known));
      const changed = Object.entries(options).filter(([name, value]) => value !== known.get(name));
      this.choose(Object.fromEntries(changed));
    });
  }

  /** Sets options for this visit only. @param {Partial<Options>} options */
  apply(options) {
    this.#viewer.set(options);
    this.#known = this.#viewer.options;
  }

  /** @param {Partial<Options>} options */
  choose(options) {
    this.apply(options);
    const usual = new Map(Object.entries(this.usual));
    // The demo's turning is the page's doing. A usual value is forgotten, to follow a new default.
    for (const [name, value] of Object.entries(options))
      if (name !== 'autoRotate')
        this.#settings.set(settingOf(name), value === usual.get(name) ? undefined : value);
  }
}
