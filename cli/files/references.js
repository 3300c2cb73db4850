// Reads the names of the side files that a model or an MTL file mentions. Files are read a
// block at a time, on demand, so that a huge model costs only as much as is needed to find a name.
import { open } from 'node:fs/promises';
import { constants, createGunzip } from 'node:zlib';
import { isGltf, isLibrary, isSideFile } from '../../web/loader/file-kinds.js';
import { unescaped } from '../../web/loader/worker/paths.js';
import { statOf, unlessFailing } from './disk.js';

const BLOCK_BYTES = 1 << 20;
const LONGEST_STATEMENT = 4096;
const MOST_REMEMBERED_BLOCKS = 1 << 16;
/** The viewer may be told to read names in any of these; only a reading that names a file counts. */
const LEGACY_ENCODINGS = ['cp1252', 'cp1250', 'cp1251', 'gb18030', 'big5', 'shift_jis', 'euc-kr'];
/** @type {Record<string, string | undefined>} */
const ENCODING_OF_MARK = { fffe: 'utf-16le', feff: 'utf-16be' };

const STATEMENT = new RegExp(
  String.raw`^[ \t]*(?:mtllib|map_\w+|bump|norm|disp|decal|refl)[ \t]+(.{1,${LONGEST_STATEMENT}})`,
  'gim',
);
const NUMBER = String.raw`\s+[-+.\d][-+.,\de]*`;
const MAP_OPTIONS = new RegExp(
  String.raw`^(?:-(?:[ost](?:${NUMBER}){1,3}|mm(?:${NUMBER}){1,2}|(?!(?:[ost]|mm)\s)\w+\s+\S+)\s+)*`,
  'i',
);
/** Names may hold spaces, so it is the ending that tells where one stops. */
const ENDING = /\.\w+(?:\.gz)?(?![^\s"'#\0])/gi;

const URI = new RegExp(
  String.raw`"uri"\s*:\s*("(?!data:)(?:[^"\\]|\\.){1,${LONGEST_STATEMENT}}")`,
  'g',
);

const TEXTURE_FILE = /^[ \t]*comment[ \t]+TextureFile[ \t]+(.+)/gim;

/** @param {string} file */
export const isPly = (file) => /\.ply(\.gz)?$/i.test(file);

/** @type {Map<string, Promise<string[]>>} By block, and by version of the file. */
const remembered = new Map();

/** @param {string} file */
const isCompressed = (file) => /\.gz$/i.test(file);

/**
 * A compressed file has only its head, since reaching a later block means inflating all before. A
 * PLY has no names after its header.
 * @param {string} file
 */
export function blockCount(file) {
  const stats = statOf(file);
  if (!stats?.isFile()) return 0;
  return isCompressed(file) || isPly(file) ? 1 : Math.floor(stats.size / BLOCK_BYTES) + 1;
}

/** @param {string} file @param {number} position @param {number} length */
async function readBytes(file, position, length) {
  await using handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), { position });
  return buffer.subarray(0, bytesRead);
}

/** @param {Buffer} compressed The start of a gzip file. */
async function inflateHead(compressed) {
  const pieces = [];
  let size = 0;
  for await (const piece of createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }).end(compressed)) {
    pieces.push(piece);
    if ((size += piece.length) > BLOCK_BYTES) break;
  }
  return Buffer.concat(pieces);
}

/**
 * A block and the statement that runs over its end, one character a byte, UTF-16 turned to UTF-8.
 * @param {string} file @param {number} index
 */
async function readBlock(file, index) {
  let block = await readBytes(file, index * BLOCK_BYTES, BLOCK_BYTES + LONGEST_STATEMENT);
  if (isCompressed(file)) block = await inflateHead(block);
  const head = index ? await readBytes(file, 0, 2) : block;
  const encoding = ENCODING_OF_MARK[head.toString('hex', 0, 2)];
  if (encoding) block = Buffer.from(new TextDecoder(encoding).decode(block));
  return block.toString('latin1').replace(/^\xef\xbb\xbf/, '');
}

/** @param {string} byteText */
function readingsOf(byteText) {
  const bytes = Buffer.from(byteText, 'latin1');
  const utf8 = unlessFailing(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  if (utf8 !== undefined) return [utf8];
  return LEGACY_ENCODINGS.map((encoding) => new TextDecoder(encoding).decode(bytes));
}

/** @param {string} statement Without its keyword. */
function namesInStatement(statement) {
  const text = statement.replace(MAP_OPTIONS, '');
  const names = [];
  let start = 0;
  for (const { 0: ending, index } of text.matchAll(ENDING)) {
    if (!isSideFile(ending)) continue;
    const name = text.slice(start, index + ending.length).replace(/^[\s"']+/, '');
    if (start && name.startsWith('#')) break;
    names.push(name.replaceAll('\\', '/'));
    start = index + ending.length;
  }
  return names;
}

/** @param {string} block Of a glTF. @returns {string[]} */
const urisIn = (block) =>
  [...block.matchAll(URI)]
    .map(([, quoted]) => unlessFailing(() => JSON.parse(readingsOf(quoted)[0])) ?? '')
    .flatMap((uri) => [...new Set([unescaped(uri), uri])])
    .filter(isSideFile)
    .map((name) => name.replaceAll('\\', '/'));

/** @param {string} block The first of a PLY. */
const texturesIn = (block) =>
  [...block.split('end_header', 1)[0].matchAll(TEXTURE_FILE)].flatMap(([, text]) =>
    readingsOf(text).flatMap(namesInStatement),
  );

/** @param {string} file @param {number} index */
async function scanBlock(file, index) {
  // The viewer reads the same file, and reports what is wrong with it.
  const block = await readBlock(file, index).catch(() => '');
  if (isGltf(file)) return urisIn(block);
  if (isPly(file)) return texturesIn(block);
  // Nearly every block of a model is only numbers, and this is far quicker than the full pattern.
  if (!isLibrary(file) && !/mtllib/i.test(block)) return [];
  const statements = [...block.replace(/\\(\r\n?|\n)/g, ' ').matchAll(STATEMENT)];
  return [...new Set(statements.flatMap(([, text]) => readingsOf(text).flatMap(namesInStatement)))];
}

/** The names in one block of the file as it is now, with forward slashes. @param {string} file @param {number} index */
export function namesInBlock(file, index) {
  const stats = statOf(file);
  const key = [file, index, stats?.ctimeMs, stats?.size].join('\0');
  const names = remembered.get(key) ?? scanBlock(file, index);
  if (remembered.size >= MOST_REMEMBERED_BLOCKS) remembered.clear();
  remembered.set(key, names);
  return names;
}

/** @param {string} file */
export async function* namesIn(file) {
  // All that a GLB names is in its JSON, which comes first and gives its own length.
  const head = await readBytes(file, 0, 16).catch(() => Buffer.alloc(0));
  const isGlb = head.length === 16 && head.toString('latin1', 0, 4) === 'glTF';
  const count = Math.min(
    blockCount(file),
    isGlb ? head.readUInt32LE(12) / BLOCK_BYTES + 1 : Infinity,
  );
  for (let index = 0; index < count; index++) yield* await namesInBlock(file, index);
}
