import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { createInterface } from 'node:readline';

/** @import { Model } from './generated.js' */

/**
 * The OBJ files at or under a path, by their names below it.
 * @param {string} path A file or a folder.
 * @returns {{ name: string, obtain: () => Promise<Model> }[]}
 */
export function realModels(path) {
  const isFolder = statSync(path).isDirectory();
  const folder = resolve(isFolder ? path : dirname(path));
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile())
    .sort();
  const objs = isFolder ? files.filter((file) => /\.obj$/i.test(file)) : [resolve(path)];
  if (objs.length === 0) throw new Error(`${path} holds no OBJ file`);
  return objs.map((obj) => ({
    name: relative(dirname(folder), obj),
    async obtain() {
      const libraries = await filesCited(obj, /^\s*mtllib\s/, files);
      const textures = await Promise.all(
        libraries.map((mtl) => filesCited(mtl, /^\s*(map_\w+|bump|disp|norm|refl)\s/i, files)),
      );
      return {
        files: [...new Set([obj, ...libraries, ...textures.flat()])],
        modelBytes: statSync(obj).size,
      };
    },
  }));
}

/**
 * The candidates that a file's statements name. Exporters write paths of other machines, so only
 * the last part counts, and among files of one name the nearest wins.
 * @param {string} source
 * @param {RegExp} statement
 * @param {string[]} candidates
 */
async function filesCited(source, statement, candidates) {
  let citations = '';
  for await (const line of createInterface({ input: createReadStream(source) }))
    if (statement.test(line)) citations += `${line.toLowerCase().replace(/[\\/"\s]/g, ' ')} `;
  const steps = (/** @type {string} */ file) => relative(source, file).split(sep).length;
  const farthestFirst = candidates
    .filter((file) => citations.includes(` ${basename(file).toLowerCase()} `))
    .sort((a, b) => steps(b) - steps(a));
  return [...new Map(farthestFirst.map((file) => [basename(file).toLowerCase(), file])).values()];
}
