// Gets ready for a large model before one comes. Starting workers, and the browser's optimising of
// code that it has seen run, would otherwise take up a third of a typical load.

/** @import { Tools } from '../service.js' */
/** @typedef {Pick<typeof import('../open.js'), 'openFiles'> & Pick<typeof import('../readers.js'), 'loadReader'>} Hub */

const SIDE = 48;
const HELPERS = 6;

/** A small grid, with half of its faces in each of the two commonest forms. */
function sampleText() {
  const lines = [];
  for (let i = 0; i < SIDE * SIDE; i++) {
    const numbers = `0.${i % SIDE} 0.${Math.floor(i / SIDE)}`;
    lines.push(`v ${numbers} 0.5`, `vt ${numbers}`, `vn ${numbers} 0.5`);
  }
  for (let i = 1; i < SIDE * (SIDE - 1); i++) {
    const corners = [i, i + 1, i + SIDE + 1, i + SIDE].slice(i % 2);
    lines.push(`f ${corners.map((n) => (i < (SIDE * SIDE) / 2 ? n : `${n}/${n}/${n}`)).join(' ')}`);
  }
  return `${lines.join('\n')}\n`;
}

/** @type {Promise<unknown> | undefined} */
let rehearsed;

/** @param {Tools} tools @param {Hub} hub @param {() => boolean} mayFetch Whether more code may be fetched, which it also gives at the end. */
export async function prepare(tools, { openFiles, loadReader }, mayFetch) {
  /** @type {(path: string, blob: Blob) => Promise<unknown>} */
  const open = (path, blob) => {
    const request = {
      sources: [{ id: '', path, batch: 0, blob }],
      known: { summaries: new Map(), textures: new Map(), fetched: new Map() },
      encoding: 'utf-8',
      maxTextureSize: 1,
    };
    return openFiles(tools, request, { signal: new AbortController().signal, emit() {} });
  };
  await (rehearsed ??= open('sample.obj', new Blob(Array(4).fill(sampleText()))));
  tools.pool.hire(HELPERS);
  for (const name of /** @type {const} */ (['meshes', 'gltf']))
    if (mayFetch()) await (await loadReader(tools, name)).prepare?.(tools, open);
  return mayFetch();
}
