// The element's shadow tree. It is built without markup and its style sheet is constructed, which
// a strict Content-Security-Policy allows.
/* global SHADOW_STYLE */
import { resolveBackground } from './background.js';

/** @import { Options } from './options.js' */
/** @import { PlinthViewer } from './plinth-viewer.js' */

const HINT_MS = 1500;
const KEY_GUIDE = 'Arrow keys turn, Page Up and Page Down zoom, W, A, S and D move, Home resets.';

const sheet = new CSSStyleSheet();
sheet.replaceSync(SHADOW_STYLE);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string} label @param {string} outline An SVG path. @param {() => unknown} onclick */
function iconButton(label, outline, onclick) {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  svg.setAttribute('viewBox', '0 0 24 24');
  path.setAttribute('d', outline);
  const button = create('button', { title: label, ariaLabel: label, onclick });
  button.appendChild(svg).append(path);
  return button;
}

export class Shadow {
  /** Holds the canvas, which comes and goes, and takes the pointer. */
  surface = create('div', { id: 'surface' });
  /** Has the background's colour. */
  swatch = create('i');
  poster = create('img', { part: 'poster', alt: '', hidden: true });
  /** Says why there is no picture. */
  message = create('div', { part: 'message', role: 'alert' });
  hotspots = create('slot', { name: 'hotspot' });

  #hint = create('div', { part: 'hint', ariaHidden: 'true' });
  #toolbar = create('div', { part: 'toolbar', role: 'group', ariaLabel: 'View' });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #hintTimer;
  /** @type {Float32Array | undefined} */
  #background;
  #host;
  #internals;
  #reset;
  #fly;

  /** @param {PlinthViewer} host @param {(options: Partial<Options>) => void} choose */
  constructor(host, choose) {
    this.#host = host;
    // The role has a screen reader pass the arrow keys on.
    this.#internals = Object.assign(host.attachInternals(), { role: 'application' });
    const isFull = () => host.matches(':fullscreen');
    const fullScreen = iconButton('Full screen', 'M3 9V3h6m6 0h6v6m0 6v6h-6m-6 0H3v-6', () =>
      (isFull() ? document.exitFullscreen() : host.requestFullscreen()).catch(() => {}),
    );
    Object.assign(fullScreen, { hidden: !document.fullscreenEnabled, ariaPressed: 'false' });
    host.addEventListener('fullscreenchange', () => (fullScreen.ariaPressed = `${isFull()}`));
    this.#reset = iconButton('Reset view', 'M3 12a9 9 0 1 0 2.6-6.4L3 8m0-5v5h5', () =>
      host.resetView({ eased: true }),
    );
    this.#fly = iconButton('Fly', 'M21 3 3 11l8 2 2 8z', () => {
      if (host.options.controls === 'fps') return choose({ controls: 'orbit' });
      choose({ controls: 'fps' });
      host.focus({ preventScroll: true });
      this.showHint('Drag to look. W, A, S and D fly.');
    });
    this.#toolbar.append(this.#reset, this.#fly, fullScreen);

    const root = host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    const { surface, swatch, poster, hotspots, message } = this;
    root.append(surface, swatch, poster, hotspots, message, this.#hint, this.#toolbar);
    this.showAlt(null);
    host.addEventListener('focusin', () => this.#hideHint());
  }

  /** Resolved once for each `showOptions`, since it has the browser compute styles. */
  get background() {
    return (this.#background ??= resolveBackground(this.swatch, this.#host.options.background));
  }

  /** @param {Options} options */
  showOptions({ controls, active, toolbar }) {
    this.#background = undefined;
    this.surface.dataset.controls = controls;
    this.surface.toggleAttribute('data-active', active);
    this.#toolbar.hidden = !toolbar;
    this.#reset.hidden = this.#fly.hidden = controls === 'none';
    this.#fly.ariaPressed = `${controls === 'fps'}`;
    this.#internals.ariaDescription = controls === 'none' ? null : KEY_GUIDE;
  }

  /** @param {string | null} alt */
  showAlt(alt) {
    Object.assign(this.surface, { role: alt ? 'img' : null, ariaLabel: alt });
    this.#internals.ariaLabel = alt || '3D model';
  }

  /** @param {boolean} hasModel Whether there is something better to show. */
  showPoster(hasModel) {
    const url = this.#host.getAttribute('poster');
    this.poster.hidden = hasModel || !url;
    this.poster.setAttribute('loading', this.#host.getAttribute('loading') ?? '');
    if (url && !hasModel) this.poster.src = url;
  }

  /** @param {string} text */
  showHint(text) {
    this.#hint.textContent = text;
    this.#hint.toggleAttribute('data-shown', true);
    clearTimeout(this.#hintTimer);
    this.#hintTimer = setTimeout(() => this.#hideHint(), HINT_MS);
  }

  #hideHint() {
    this.#hint.removeAttribute('data-shown');
  }
}
