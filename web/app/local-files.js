// Turns what the user drops or chooses into sources for the viewer.

/** @import { LocalFile } from './types.js' */

/** What file managers and version control leave in folders. */
const CLUTTER = /^(\..*|thumbs\.db|desktop\.ini|__macosx)$/i;

/** @param {FileSystemDirectoryEntry} folder */
async function entriesIn(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // A reader gives a hundred or so at a time, and then an empty batch.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries.filter(({ name }) => !CLUTTER.test(name));
    entries.push(...batch);
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<LocalFile[]>}
 */
async function filesBelow(entry) {
  if (entry.isDirectory) {
    const entries = await entriesIn(/** @type {FileSystemDirectoryEntry} */ (entry));
    return (await Promise.all(entries.map(filesBelow))).flat();
  }
  const path = entry.fullPath.slice(1);
  // One unreadable file must not cost the folder; if it is needed, it is reported as missing.
  return new Promise((resolve) =>
    /** @type {FileSystemFileEntry} */ (entry).file(
      (blob) => resolve([{ path, blob }]),
      () => resolve([]),
    ),
  );
}

/** @param {File} file */
const localFile = (file) => ({ path: file.webkitRelativePath || file.name, blob: file });

/**
 * Must be called during the drop event, after which the browser empties the transfer.
 * @param {DataTransfer} transfer
 * @returns {Promise<LocalFile[]>}
 */
export async function droppedFiles(transfer) {
  const groups = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesBelow(entry);
    const file = item.getAsFile();
    return file ? [localFile(file)] : [];
  });
  return (await Promise.all(groups)).flat();
}

/**
 * @param {HTMLInputElement} input
 * @param {(files: LocalFile[]) => void} listener
 */
export function onFilesChosen(input, listener) {
  /** @param {LocalFile} file */
  const isWanted = ({ path }) => !path.split('/').some((name, i) => i > 0 && CLUTTER.test(name));

  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])].map(localFile).filter(isWanted);
    input.value = ''; // Or choosing the same file again would be no change.
    if (files.length > 0) listener(files);
  });
}
