// Decides which files beside the models the viewer may have: the MTLs, buffers and images they refer to.
//
// A model is a stranger's text, so a reference is never taken as an absolute path, and never leads
// to a hidden folder, to another kind of file, or through a symbolic link to somewhere else.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, parse, posix, sep } from 'node:path';
import { isGltf, isImage, isLibrary, isSideFile } from '../../web/loader/file-kinds.js';
import { fold, stemOf } from '../../web/loader/worker/paths.js';
import { isBelow, isFile, isInside, realPathOf, unlessFailing } from './disk.js';
import { blockCount, isPly, namesIn, namesInBlock } from './references.js';

/** Where an image usually is when its reference gives no usable folder. */
const TEXTURE_FOLDERS = ['textures', '../textures'];

/** @param {string} file */
const isObj = (file) => /\.obj(\.gz)?$/i.test(file);

/** The file at the end of a path, ignoring case and Unicode normal form. @param {string} folder @param {string[]} names */
function descend(folder, names) {
  let path = folder;
  for (const name of names) {
    const isAlike = (/** @type {string} */ entry) => fold(entry) === fold(name);
    const entry = existsSync(join(path, name))
      ? name
      : unlessFailing(() => readdirSync(path).filter(isAlike).sort()[0]);
    if (entry === undefined) return undefined;
    path = join(path, entry);
  }
  return isFile(path) ? path : undefined;
}

/** The side file that a relative reference leads to, if it is safe. @param {string} folder @param {string} reference */
function follow(folder, reference) {
  const names = posix.normalize(reference).split('/');
  const climbs = names.lastIndexOf('..') + 1;
  const base = join(folder, ...names.slice(0, climbs));
  if (names.slice(climbs, -1).some((name) => name.startsWith('.'))) return undefined;
  const file = descend(base, names.slice(climbs));
  return file && isInside(file, base) && isSideFile(realPathOf(file) ?? '') ? file : undefined;
}

/** Tries a reference in the viewer's order: as written, then ever shorter tails. @param {string} folder @param {string} reference */
function resolveReference(folder, reference) {
  const names = reference.split('/').filter(Boolean);
  const attempts = names.map((_, start) => names.slice(start).join('/'));
  if (isImage(reference))
    attempts.push(...TEXTURE_FOLDERS.map((each) => `${each}/${names.at(-1)}`));
  for (const attempt of attempts) {
    const file = follow(folder, attempt);
    if (file) return file;
  }
  return undefined;
}

/** @param {string} model @param {number} index */
async function librariesInBlock(model, index) {
  const names = (await namesInBlock(model, index)).filter(isLibrary);
  const found = names.map((name) => resolveReference(dirname(model), name));
  const mayBeRenamedWithModel = index === 0 && !(found.length && found.every(Boolean));
  if (mayBeRenamedWithModel) found.push(follow(dirname(model), `${stemOf(model)}.mtl`));
  return found.filter((library) => library !== undefined);
}

/**
 * Each MTL with its model's folder. Every model's head is read before any model's body.
 * @param {string[]} named @param {AbortSignal} signal
 */
async function* librariesOf(named, signal) {
  for (const library of named.filter(isLibrary)) yield { library, modelFolder: dirname(library) };
  let unread = named.filter(isObj).map((model) => ({ model, blocks: blockCount(model) }));
  for (let index = 0; (unread = unread.filter(({ blocks }) => index < blocks)).length; index++) {
    signal.throwIfAborted();
    for (const { model } of unread)
      for (const library of await librariesInBlock(model, index))
        yield { library, modelFolder: dirname(model) };
  }
}

/**
 * The side files that the named files refer to, and the MTLs' images. A file may come more than once.
 * @param {string[]} named
 * @param {AbortSignal} signal
 * @param {(reference: string) => boolean} [isWanted] Spares the search for other images.
 */
async function* referredFiles(named, signal, isWanted = () => true) {
  for (const model of named.filter((file) => isGltf(file) || isPly(file))) {
    signal.throwIfAborted();
    for await (const reference of namesIn(model)) {
      const file = isWanted(reference) && resolveReference(dirname(model), reference);
      if (file) yield file;
    }
  }
  for await (const { library, modelFolder } of librariesOf(named, signal)) {
    yield library;
    for await (const reference of namesIn(library)) {
      if (!isWanted(reference)) continue;
      for (const folder of new Set([dirname(library), modelFolder])) {
        const file = resolveReference(folder, reference);
        if (file) yield file;
      }
    }
  }
}

/** The named files, then all their side files. @param {string[]} named @param {AbortSignal} signal */
export async function withSideFiles(named, signal) {
  return [...new Set([...named, ...(await Array.fromAsync(referredFiles(named, signal)))])];
}

/**
 * The side files that lie neither below a named file's folder nor in a texture folder of it.
 * @param {string[]} named @param {string[]} folders Others that count as the models' own. @param {AbortSignal} signal
 */
export async function outlyingSideFiles(named, folders, signal) {
  const own = named.flatMap((file) =>
    ['.', ...TEXTURE_FOLDERS].map((to) => join(dirname(file), to)),
  );
  const homes = [...new Set([...own, ...folders])].map(fold);
  const files = await withSideFiles(named, signal);
  return files.filter((file) => !homes.some((home) => isBelow(fold(file), home)));
}

/** Where on disk a side file may be, when the viewer asks for this path. @param {string} requested */
export function placesOf(requested) {
  if (!isSideFile(requested)) return [];
  const folders = isImage(requested) ? ['.', ...TEXTURE_FOLDERS] : ['.'];
  return folders.map((folder) => join(dirname(requested), folder, basename(requested)));
}

/**
 * The file to send for an absolute path that the viewer made from a reference, if any.
 * @param {string[]} named @param {string} requested @param {AbortSignal} signal
 */
export async function findSideFile(named, requested, signal) {
  // The disk is asked first, so that a missing file costs no search through the models.
  const { root } = parse(requested);
  const file = placesOf(requested)
    .map((place) => descend(root, place.slice(root.length).split(sep)))
    .find(Boolean);
  if (!file) return undefined;
  const hasItsName = (/** @type {string} */ reference) =>
    fold(posix.basename(reference)) === fold(basename(file));
  for await (const found of referredFiles(named, signal, hasItsName))
    if (realPathOf(found) === realPathOf(file)) return found;
  return undefined;
}
