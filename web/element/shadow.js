// The element's shadow tree. Its style sheet is constructed, which a strict CSP allows.

const STYLE = `
:host { display: block; position: relative; height: 400px; max-width: 100%; outline: none; }
:host([hidden]) { display: none; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
canvas:not([data-controls=none]) { touch-action: none; cursor: grab; }
canvas:not([data-controls=none]):active { cursor: grabbing; }
canvas[data-controls=fps] { cursor: crosshair; }
:host(:focus-visible) canvas { outline: var(--plinth-focus-ring, 2px solid Highlight); outline-offset: -2px; }
i { display: none; color: var(--plinth-background, light-dark(#eceef1, #17191d)); }
p { position: absolute; inset: 0; margin: 0; padding: 1em; display: grid; place-content: center;
  text-align: center; font: 14px/1.5 system-ui, sans-serif; overflow: auto; overflow-wrap: anywhere; }
p:empty { display: none; }`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** @param {HTMLElement} host */
export function buildShadow(host) {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  const parts = {
    canvas: document.createElement('canvas'),
    /** Has the background's colour. */
    swatch: document.createElement('i'),
    /** Says why there is no picture. */
    message: document.createElement('p'),
  };
  parts.message.role = 'alert';
  parts.message.part.add('message');
  root.append(...Object.values(parts));
  return parts;
}
