// Paths as files write them: with either slash, drive letters, URL schemes and dots.

/** The folders and name in `path`, with "." and inner ".." resolved. @param {string} path */
export function segmentsOf(path) {
  /** @type {string[]} */
  const segments = [];
  for (const segment of path.replace(/^[a-z][a-z\d+.-]*:/i, '').split(/[\\/]+/)) {
    if (segment === '..' && segments.length && segments.at(-1) !== '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments;
}

/** Takes away the differences that file systems and editors make: case, normal form and spacing. */
export const fold = (/** @type {string} */ text) =>
  text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();

/** @param {string} path */
export const nameOf = (path) =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

/** The name without its extension. @param {string} path */
export const stemOf = (path) => nameOf(path).replace(/\.[^.]*(\.gz)?$/i, '');

/** @param {string} path */
export const isAbsolute = (path) => /^([\\/]|[a-z][a-z\d+.-]*:)/i.test(path);

/** How many segments two paths share at their start. @param {string[]} a @param {string[]} b */
export function sharedHead(a, b) {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

/** Likewise at their end. @param {string[]} a @param {string[]} b */
export const sharedTail = (a, b) => sharedHead([...a].reverse(), [...b].reverse());

/** Undoes percent-encoding, where that is what it is. @param {string} text */
export function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
