// The link and the iframe that show someone else what is on screen.
import { formatLink } from '../page/link.js';
import { DEMO } from './demo.js';

/** @import { Viewer } from './types.js' */
/** @import { Workspace } from './workspace.js' */

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
/** @type {Record<string, string>} */
const ENTITIES = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

/** @param {string} text */
const escapeAttribute = (text) => text.replace(/[&"<>]/g, (sign) => ENTITIES[sign]);

/** The whole address, if `source` is one that another computer could fetch. @param {unknown} source */
export function webAddress(source) {
  if (typeof source !== 'string' || !URL.canParse(source, document.baseURI)) return null;
  const url = new URL(source, document.baseURI);
  return url.protocol.startsWith('http') ? url.href : null;
}

/** @param {string} url */
export const isOnThisComputer = (url) => LOOPBACK.test(new URL(url).hostname);

/** The addresses of what is open, or null if some of it has none. @param {Workspace} workspace */
export function openAddresses({ report, sources }) {
  const addresses = (report ? sources : [DEMO]).map(webAddress);
  return addresses.length > 0 && addresses.every((url) => url !== null) ? addresses : null;
}

/**
 * @param {Viewer} viewer
 * @param {Record<string, unknown>} usualOptions Those that the page starts with are left out.
 * @param {{ models: string[], alt: string }} content
 */
export function shareView({ camera, options }, usualOptions, { models, alt }) {
  const changed = Object.entries(options).filter(([name, value]) => value !== usualOptions[name]);
  const hash = formatLink({ models, camera, alt, options: Object.fromEntries(changed) });
  const attributes = {
    src: new URL(`embed.html${hash}`, location.href).href,
    title: alt || '3D model',
    style: 'width: 100%; aspect-ratio: 4 / 3; border: 0',
    allow: 'fullscreen',
    loading: 'lazy',
  };
  const written = Object.entries(attributes).map(
    ([name, text]) => `${name}="${escapeAttribute(text)}"`,
  );
  return {
    link: location.origin + location.pathname + hash,
    snippet: `<iframe ${written.join(' ')}></iframe>`,
  };
}
