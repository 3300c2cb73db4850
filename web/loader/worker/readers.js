// Every format but OBJ has a reader of its own: a bundle of lazy/, fetched on first use.
import { importLazily } from './import-lazily.js';
import { WORDING } from './problems.js';

/** @import { Reader, ReaderName } from './reader-types.js' */
/** @import { Tools } from './service.js' */

/**
 * By bundle: whether it reads a file, given what pl_sniff calls the content and how the name ends.
 * The first that does is chosen. A binary STL has no signature, so `meshes` comes last.
 * @type {Record<ReaderName, (kind: string, ending: string) => boolean>}
 */
const READERS = {
  gltf: (kind, ending) => kind === 'glTF' || (kind === 'JSON' && /^gl(tf|b)$/.test(ending)),
  bpt: (kind, ending) => /^(text|utf)/.test(kind) && ending === 'bpt',
  meshes: (kind, ending) => /^(STL|PLY|binary)$/.test(kind) || /^(stl|ply)$/.test(ending),
};

/** @param {string} kind @param {string} path */
export function chooseReader(kind, path) {
  const ending = /(\w*)(\.gz)?$/.exec(path.toLowerCase())?.[1] ?? '';
  const names = /** @type {ReaderName[]} */ (Object.keys(READERS));
  return names.find((name) => READERS[name](kind, ending));
}

/** @param {Tools} tools @param {ReaderName} name @returns {Promise<Reader>} */
export async function loadReader({ urls }, name) {
  const reader = await importLazily(urls[name]);
  Object.assign(WORDING, reader.WORDING);
  return reader;
}
