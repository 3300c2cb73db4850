// Turns the command line's files and folders into the files to open.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isArchive, isClutter, isModel } from '../../web/loader/file-kinds.js';
import { UsageError } from '../failure.js';
import { isFile, isInside, statOf } from './disk.js';

/**
 * The models below a folder in order of name, without hidden ones and npm packages.
 * @param {string} folder
 * @param {string} top A symbolic link must stay inside this.
 * @returns {string[]}
 */
function modelsBelow(folder, top) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .filter(({ name }) => !isClutter(`${name}/`))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return modelsBelow(path, top);
      if (!isModel(path) && !isArchive(path)) return [];
      return entry.isFile() || (isFile(path) && isInside(path, top)) ? [path] : [];
    });
}

/** @param {string} argument */
function expand(argument) {
  const path = resolve(argument);
  if (isFile(path)) return [path];
  if (!statOf(path)?.isDirectory()) throw new UsageError(`There is no file or folder ${argument}`);
  const models = modelsBelow(path, path);
  if (!models.length) throw new UsageError(`There is no model in ${argument}`);
  return models;
}

/** Absolute paths, each once, in the order given. @param {string[]} paths */
export const expandPaths = (paths) => [...new Set(paths.flatMap(expand))];
