// The disk. Paths may be a stranger's, so a question about one that leads nowhere gets "no".
import { mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, relative, sep } from 'node:path';

/** @template T @param {() => T} ask @returns {T | undefined} */
export function unlessFailing(ask) {
  try {
    return ask();
  } catch {
    return undefined;
  }
}

/** @param {string} path */
export const statOf = (path) => unlessFailing(() => statSync(path, { throwIfNoEntry: false }));

/** @param {string} path */
export const isFile = (path) => statOf(path)?.isFile() ?? false;

/** @param {string} path */
export const realPathOf = (path) => unlessFailing(() => realpathSync.native(path));

/** By the names alone. @param {string} file @param {string} folder */
export function isBelow(file, folder) {
  const way = relative(folder, file);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether a file lies below a folder once symbolic links are followed. @param {string} file @param {string} folder */
export function isInside(file, folder) {
  const [realFile, realFolder] = [file, folder].map(realPathOf);
  return Boolean(realFile && realFolder && isBelow(realFile, realFolder));
}

/** Makes its folder too. @param {string} file @param {string | Uint8Array} content */
export function writeOutput(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}
