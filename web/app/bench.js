import { PANELS } from './panels/index.js';

/** @import { Options } from '../element/options.js' */
/** @import { Settings } from './settings.js' */
/** @import { Binding, Panel, Viewer } from './types.js' */
/** @import { Workspace } from './workspace.js' */

/** The panels, which of them is open, and what they all work with. */
export class Bench {
  /** @type {Panel | undefined} */
  openPanel;

  /** @param {Viewer} viewer @param {Workspace} workspace @param {Settings} settings @param {() => void} redraw */
  constructor(viewer, workspace, settings, redraw) {
    this.viewer = viewer;
    this.workspace = workspace;
    this.settings = settings;
    /** Draws the page again. Calls in a row cost one drawing. */
    this.redraw = redraw;
    /** @type {Panel[]} */
    this.panels = PANELS.map((Kind) => new Kind(this));
    for (const type of ['load', 'objects-change'])
      viewer.addEventListener(type, () => this.panels.forEach((panel) => panel.onModel?.()));
    this.show(settings.get('panel', ''));
  }

  /** Opens a panel in place of the open one. @param {string} id Empty for none. */
  show(id) {
    const [old, panel] = [this.openPanel, this.panels.find((each) => each.id === id)];
    if (panel === old) return;
    this.openPanel = panel;
    this.settings.set('panel', panel?.id);
    old?.onClose?.();
    panel?.onOpen?.();
    this.redraw();
  }

  /** @param {string} id */
  toggle(id) {
    this.show(this.openPanel?.id === id ? '' : id);
  }

  /** By their names in shortcuts.js. @returns {Record<string, () => void>} */
  get commands() {
    return Object.assign(
      {},
      ...this.panels.map(({ id, commands }) => ({ [id]: () => this.toggle(id), ...commands })),
    );
  }

  /**
   * Binds a control to one of the viewer's options.
   * @template {keyof Options} Name
   * @param {Name} name
   * @returns {Binding<Options[Name]>}
   */
  option(name) {
    return {
      value: this.viewer.options[name],
      onChange: (value) => this.workspace.setOptions({ [name]: value }),
    };
  }

  /**
   * Binds a control to a value that lasts between visits.
   * @template Value
   * @param {string} name Such as `check.unit`.
   * @param {Value} initial
   * @param {(value: Value) => boolean} [isValid] Judges what was stored.
   * @returns {Binding<Value>}
   */
  setting(name, initial, isValid) {
    return {
      value: this.settings.get(name, initial, isValid),
      onChange: (value) => {
        this.settings.set(name, value);
        this.redraw();
      },
    };
  }
}
