// The disk. Paths may be a stranger's, so a question about one that leads nowhere gets "no".
import {
  copyFileSync,
  mkdirSync,
  mkdtempDisposableSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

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

/** Also by way of symbolic or hard links. @param {string} a @param {string} b */
export function isSameFile(a, b) {
  const [first, second] = [a, b].map((path) =>
    unlessFailing(() => statSync(path, { bigint: true })),
  );
  return Boolean(first && first.dev === second?.dev && first.ino === second.ino);
}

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

/** Makes its folder too. The file appears whole, or stays as it was. @param {string} source @param {string} file */
export function copyWhole(source, file) {
  mkdirSync(dirname(file), { recursive: true });
  // Beside the file, since a rename is only atomic within one file system.
  using folder = mkdtempDisposableSync(join(dirname(file), '.plinth-'));
  const partial = join(folder.path, 'partial');
  copyFileSync(source, partial);
  renameSync(partial, file);
}
