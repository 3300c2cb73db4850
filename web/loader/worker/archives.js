// Knows which files are zips, and has lazy/zip.js list them as if they were folders.
import { isPlaceholder, readWhole } from './content.js';
import { importLazily } from './import-lazily.js';
import { LIMITS } from './limits.js';
import { refusal } from './problems.js';

/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */

/** Remembers a zip that has the name of something else. @param {Opening} opening @param {Entry} source */
export const markAsArchive = ({ known }, { id }) => known.fetched.set(id, null);

/** @param {Opening} opening @param {Entry} source */
export const isMarkedAsArchive = ({ known }, { id }) => known.fetched.has(id);

/** @param {Opening} opening @param {Entry} archive @returns {Promise<Entry[]>} */
export async function listArchive(opening, archive) {
  archive.blob ??= opening.known.fetched.get(archive.id) ?? undefined;
  const blob = await readWhole(opening, archive, LIMITS.modelBytes);
  /** @type {typeof import('./lazy/zip.js')} */
  const { listEntries } = await importLazily(opening.tools.urls.zip);
  return listEntries(opening, archive, blob, { isPlaceholder, refusal });
}
