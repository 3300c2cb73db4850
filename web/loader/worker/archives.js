// Lists the files in zips, as if they were folders.
import { isClutter } from '../file-kinds.js';
import { isPlaceholder, readWhole } from './content.js';
import { importLazily } from './import-lazily.js';
import { LIMITS, sizeText } from './limits.js';
import { readName } from './names.js';
import { refusal } from './problems.js';

/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */

/** Remembers a zip that has the name of something else. @param {Opening} opening @param {Entry} source */
export const markAsArchive = ({ known }, { id }) => known.fetched.set(id, null);

/** @param {Opening} opening @param {Entry} source */
export const isMarkedAsArchive = ({ known }, { id }) => known.fetched.has(id);

/** @param {Opening} opening @param {Entry} archive @returns {Promise<Entry[]>} */
export async function listArchive(opening, archive) {
  const { known, tools, encoding } = opening;
  const { id, path: file, batch } = archive;
  archive.blob ??= known.fetched.get(id) ?? undefined;
  const blob = await readWhole(opening, archive, LIMITS.modelBytes);
  /** @type {typeof import('./lazy/zip.js')} */
  const { listZip } = await importLazily(tools.urls.zip);
  const members = await listZip(blob, encoding).catch(async (error) => {
    const { kind } = await tools.importer.call('sniff_file', { mounted: true }, blob);
    throw refusal(isPlaceholder(kind) ? kind : 'archive-damaged', { file, detail: error.message });
  });
  if (archive.url) known.fetched.set(id, blob);
  opening.unpackedBytes += members.reduce((sum, { size }) => sum + size, 0);
  if (opening.unpackedBytes > LIMITS.modelBytes)
    throw refusal('too-large', { file, detail: sizeText(LIMITS.modelBytes) });
  const nameOf = (/** @type {(typeof members)[0]} */ { name, rawName }) =>
    name.includes('\uFFFD') ? readName(rawName.slice(), new TextDecoder(), 0).text : name;
  // Appending to a zip can repeat a name, and the last one counts.
  return [...new Map(members.map((zipped) => [nameOf(zipped), zipped]))]
    .filter(([name]) => !isClutter(name))
    .map(([name, zipped]) => ({ id: `${id}/${name}`, path: `${file}/${name}`, batch, zipped }));
}
