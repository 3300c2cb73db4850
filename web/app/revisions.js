// Tells a newer version of an open model from another model.
import { isArchive, isModel } from '../loader/file-kinds.js';

/** @import { LocalFile, Report, Source } from './types.js' */

/** A model that has grown or shrunk by more is out of sight from the old camera. */
const MOST_GROWTH = 10;

/** A file that is dropped alone has lost its folders. @param {string} a @param {string} b */
const isSameFile = (a, b) => `/${a}`.endsWith(`/${b}`) || `/${b}`.endsWith(`/${a}`);

/** @param {Source} source @returns {source is LocalFile} */
const isLocal = (source) => typeof source === 'object' && 'blob' in source;

/** Whether each model or zip among `files` is one of `paths`. @param {LocalFile[]} files @param {string[]} paths */
export function areAmong(files, paths) {
  const models = files.filter(({ path }) => isModel(path) || isArchive(path));
  const isKnown = (/** @type {LocalFile} */ { path }) => paths.some((old) => isSameFile(old, path));
  return models.length > 0 && models.every(isKnown);
}

/** @param {Source[]} sources */
export const localPaths = (sources) => sources.filter(isLocal).map(({ path }) => path);

/**
 * The sources with `files` added. Each takes the place of the one with its path, or else of the
 * only one that it could be, so that references still lead where they did.
 * @param {Source[]} sources
 * @param {LocalFile[]} files
 * @returns {Source[]}
 */
export function withNewer(sources, files) {
  const local = new Map(sources.filter(isLocal).map((file) => [file.path, file]));
  /** The old paths by each of their endings, and null where that is shared. @type {Map<string, string | null>} */
  const byEnding = new Map();
  for (const path of local.keys())
    for (const ending of endingsOf(path)) byEnding.set(ending, byEnding.has(ending) ? null : path);
  const given = new Set(files.map(({ path }) => path));
  for (const { path, blob } of files) {
    const old = byEnding.get(path) ?? endingsOf(path).find((ending) => local.has(ending)) ?? path;
    const place = given.has(old) ? path : old.length > path.length ? old : path;
    if (!given.has(old)) local.delete(old);
    local.set(place, { path: place, blob });
  }
  return [...sources.filter((source) => !isLocal(source)), ...local.values()];
}

/** The path, and what is left of it without each folder in turn. @param {string} path */
const endingsOf = (path) => path.split('/').map((_, start, names) => names.slice(start).join('/'));

/** Whether a camera that suited one model is of use for the other. @param {Report} a @param {Report} b */
export function sharePlace({ bounds: a }, { bounds: b }) {
  const sizes = [a, b].map(([low, high]) => Math.hypot(...high.map((end, i) => end - low[i])));
  const [small, large] = [Math.min(...sizes), Math.max(...sizes)];
  const gaps = [0, 1, 2].map((i) => Math.max(a[0][i] - b[1][i], b[0][i] - a[1][i]));
  return large <= small * MOST_GROWTH && Math.max(...gaps) <= large;
}
