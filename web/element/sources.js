import { badArgument } from './options.js';

/** @import { Provenance, Source, SourceFile } from '../loader/types.js' */

let lastId = 0;

/** @param {Source} source @returns {Omit<SourceFile, 'id' | 'batch'>} */
function describe(source) {
  if (typeof source === 'string' || source instanceof URL) {
    if (!URL.canParse(source, document.baseURI)) throw badArgument(`"${source}" is not a URL.`);
    const { href, protocol, pathname } = new URL(source, document.baseURI);
    // Percent signs that start no escape are left as they are.
    const path = new URLSearchParams(`p=${pathname.replace(/[+&]/g, encodeURIComponent)}`).get('p');
    return { url: href, path: (protocol.startsWith('http') && path?.slice(1)) || 'model' };
  }
  // By shape, since a File from another frame is no instance of ours.
  const given = /** @type {any} */ (source);
  if (typeof given?.stream === 'function')
    return { blob: given, path: given.webkitRelativePath || given.name || 'model' };
  if (typeof given?.path === 'string' && typeof given.blob?.stream === 'function')
    return { blob: given.blob, path: given.path };
  throw badArgument('A source must be a File, a URL or { path, blob }.');
}

/**
 * @param {Source | Iterable<Source>} sources
 * @param {number} batch
 * @returns {SourceFile[]}
 */
export function describeSources(sources, batch) {
  const isList = typeof sources === 'object' && sources !== null && Symbol.iterator in sources;
  return (isList ? [...sources] : [sources]).map((source) => ({
    ...describe(source),
    id: `${++lastId}`,
    batch,
  }));
}

/** @param {SourceFile} file @returns {Provenance} */
export const provenanceOf = ({ blob, url = '' }) =>
  blob ? { blob } : { origin: new URL(url).origin };
