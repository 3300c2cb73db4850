// The wording of every warning and refusal, by code. docs/formats.md lists the same codes.
import { PlinthError } from '../errors.js';
import { LIMITS } from './limits.js';

/** @import { Warning } from '../types.js' */
/** @typedef {{ file: string, line?: number | null, count?: number, detail?: string, other?: string }} Facts */
/** @typedef {{ code: string, line: number, count: number, refuses: number, detail: ArrayBuffer }} Note */

const EXPORT_AGAIN = 'Export the model again.';
const SPLIT = 'Split the model, or export it with less detail.';
const SAVE_IMAGE = 'Save it as PNG or JPEG and add it again.';
const CHECK = 'If that is not what was meant, correct the MTL file.';
const ADD_IT = 'Add the file, or correct its name.';

/** @type {Record<string, [cause: string, remedy: string]>} `$1` is the detail and `$2` the other. */
export const WORDING = {
  // Whole files
  'no-model': ['There is no model among these files', 'Open an OBJ, STL, PLY or glTF file.'],
  empty: ['The file is empty', 'Copy or download it again.'],
  lfs: [
    'This is a Git LFS pointer, not the file itself',
    'Run "git lfs pull", or download the real file.',
  ],
  html: ['This is an HTML page, probably an error or login page', 'Use a link to the raw file.'],
  'wide-text': ['The text is UTF-32, or UTF-16 without a byte-order mark', 'Save it as UTF-8.'],
  'unsupported-format': ['Unsupported format: $1', 'Export it as OBJ, STL, PLY or glTF.'],
  unreadable: ['The file could not be read; it may have been moved or changed', 'Open it again.'],
  'download-failed': [
    'The download failed ($1)',
    'Check the link, and that its server allows this site to fetch it (CORS).',
  ],
  'download-cut': ['The download was cut short', 'Try again.'],
  'archive-damaged': ['It could not be unpacked ($1)', 'Unpack it yourself, or download it again.'],
  'nothing-drawable': ['Nothing in the file can be drawn$1', EXPORT_AGAIN],
  crashed: ['The importer crashed ($1)', 'Try again.'],

  // Limits
  'out-of-memory': ['There is not enough memory to open it', SPLIT],
  'line-too-long': ['A line is longer than the limit of 64 MiB', EXPORT_AGAIN],
  'too-many-corners': ['An element has more than the limit of 4,000,000 corners', SPLIT],
  'too-many-materials': [
    'There are more than the limit of 100,000 materials',
    'Merge the materials.',
  ],
  'too-large': ['It is larger than the limit of $1', SPLIT],
  'packed-too-tightly': [
    `It unpacks to over the limit of ${LIMITS.packingRatio} times its size`,
    'Unpack it yourself.',
  ],

  // OBJ
  'ambiguous-commas': [
    'The commas in "$1" are ambiguous: they could mark decimals, group thousands or separate numbers',
    'Export with decimal points and spaces between numbers.',
  ],
  'bad-number': ['Expected numbers but found "$1"', EXPORT_AGAIN],
  'bad-element': ['Left out an element whose indices cannot be read: "$1"', EXPORT_AGAIN],
  'too-few-corners': ['Left out an element with too few corners', EXPORT_AGAIN],
  'zero-index': [
    'Left out an element with a vertex index of 0; OBJ counts from 1',
    'Add 1 to every index.',
  ],
  'bad-index': [
    'Left out an element whose vertex index is out of range',
    'Check that the file is complete.',
  ],
  'bad-position': ['Left out an element with a vertex that is not a finite position', EXPORT_AGAIN],
  'bad-uv': [
    'A texture coordinate is absent or not finite, so its face has no texture',
    EXPORT_AGAIN,
  ],
  'bad-normal': [
    'A normal is absent, zero or not finite, so a new one was made',
    'Recalculate the normals.',
  ],
  'tangled-face': [
    'A face crosses itself or is too tangled to fill exactly',
    'Triangulate it before exporting.',
  ],
  'unknown-statement': [
    'Skipped a statement that is not known: "$1"',
    'Remove it, or start it with #.',
  ],

  // Finding files and materials
  'missing-file': ['"$1" was not found', ADD_IT],
  'undecodable-name': [
    '"$1" was not found; its name is not valid in the encoding $2',
    'Choose the encoding that the file was written in.',
  ],
  'substitute-file': ['"$1" was not found, so $2 was used in its place', ADD_IT],
  'unnamed-library': ['No mtllib names a library, so $1 was used', 'Add an mtllib line.'],
  'unnamed-texture': [
    'Nothing names a texture, so $1 was used',
    'Name it in an MTL file, or open the model without it.',
  ],
  'unknown-material': ['The material "$1" is not defined', 'Add its library, or correct the name.'],
  'unselected-material': [
    'No usemtl names the material "$1", but it was used as the only one that fits',
    'Add a usemtl line.',
  ],
  'no-uvs': [
    'The model has no texture coordinates, so $1 cannot be shown on it',
    'Export it with UVs.',
  ],

  // MTL
  'bad-material-value': ['Skipped a value that cannot be read: "$1"', 'Write plain numbers there.'],
  'black-diffuse': ['Kd 0 0 0 would hide the texture of "$1", so it was ignored', CHECK],
  'lone-transparency': [
    'Tr 1 would make "$1" invisible, so it was read as opaque',
    'Write d 0 for an invisible material.',
  ],
  'zero-opacity': ['An opacity of 0 would hide the map_d of "$1", so it was ignored', CHECK],
  'all-invisible': ['Every material has an opacity of 0, so they were drawn opaque', CHECK],

  // Images
  'image-format': ['This image cannot be read: its format is $1', SAVE_IMAGE],
  'image-damaged': ['The image is damaged or cut short', SAVE_IMAGE],
  'bmp-variant': [
    'This kind of BMP (Huffman, RLE24, 64-bit, or a wrapped JPEG or PNG) is not supported',
    SAVE_IMAGE,
  ],
  'image-too-large': [
    'The image has more than the limit of 16384 × 16384 pixels',
    'Scale it down or split it.',
  ],
  'image-scaled': [
    'The image was scaled down to $1 to fit $2',
    'Use smaller images to choose the detail yourself.',
  ],
};

/** @param {string} code @param {Facts} facts @returns {Warning} */
export function warning(code, { file, line = null, count = 1, detail = '', other = '' }) {
  const [cause, remedy] = WORDING[code];
  const message = cause.replace(/\$[12]/g, (slot) => (slot === '$1' ? detail : other));
  return { code, message: `${message}.`, remedy, file, line: line || null, count };
}

/** @param {Warning} cause */
export function refuseWith({ code, message, remedy, file, line }) {
  const place = line ? `${file}, line ${line}` : file;
  const error = new PlinthError({ code, file, line, message: `${place}: ${message} ${remedy}` });
  return Object.assign(error, { warning: { code, message, remedy, file, line, count: 1 } });
}

/** @param {string} code @param {Facts} facts */
export const refusal = (code, facts) => refuseWith(warning(code, facts));

/**
 * Words anything that was thrown while `file` was being read.
 * @param {any} error
 * @param {string} file
 * @returns {Warning}
 */
export function explain(error, file) {
  if (error.warning) return error.warning;
  if (error.name === 'RangeError') return warning('out-of-memory', { file });
  // Chromium reports a file that went away in mid-stream as a network error.
  if (/^Not(Readable|Found)Error$/.test(error.name) || /network error/i.test(error.message))
    return warning('unreadable', { file });
  return warning('crashed', { file, detail: error.message });
}

/** Collects warnings. Those of one kind in one file are counted together, under the earliest. */
export class Problems {
  /** @type {Map<string, Warning>} */
  #byKind = new Map();

  /** @param {Warning} added @param {string} [kind] Keeps apart what needs a remedy of its own. */
  add(added, kind = '') {
    const key = `${added.code}\n${added.file}\n${kind}`;
    const known = this.#byKind.get(key);
    const earliest = known && (known.line ?? 0) <= (added.line ?? 0) ? known : added;
    this.#byKind.set(key, { ...earliest, count: added.count + (known?.count ?? 0) });
  }

  /**
   * Adds the notes of a C reader, and throws its refusal if it has one.
   * @param {Note[] | undefined} notes
   * @param {string} file
   * @param {number | null} linesBefore Null where the notes' lines mean nothing.
   */
  addNotes(notes, file, linesBefore) {
    for (const { code, line, count, refuses, detail } of notes ?? []) {
      const facts = { file, count, detail: new TextDecoder().decode(detail) };
      const worded = warning(code, {
        ...facts,
        line: linesBefore === null ? null : linesBefore + line,
      });
      if (refuses) throw refuseWith(worded);
      this.add(worded);
    }
  }

  /** In an order that does not depend on which worker was quickest. */
  get warnings() {
    const text = (/** @type {Warning} */ each) => each.code + each.message;
    const compare = (/** @type {string} */ a, /** @type {string} */ b) =>
      Number(a > b) - Number(a < b);
    return [...this.#byKind.values()].sort(
      (a, b) =>
        compare(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compare(text(a), text(b)),
    );
  }
}
