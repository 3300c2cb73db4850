// Names inside OBJ and MTL files.

/** @import { Name } from '../types.js' */

const BYTEWISE = new TextDecoder('windows-1252');

/**
 * A name that cannot be decoded is spelled out by its bytes, so that it stays unlike any other.
 * @param {string} key
 * @param {string} text
 * @param {number} line
 * @returns {Name}
 */
export function makeName(key, text, line) {
  const spell = (/** @type {string} */ byte) => `\uFFFD${byte.charCodeAt(0).toString(16)}`;
  return { key, text: text.includes('\uFFFD') ? key.replace(/[^ -~]/g, spell) : text, line };
}

/** @param {BufferSource} bytes @param {TextDecoder} decoder @param {number} line */
export const readName = (bytes, decoder, line) =>
  makeName(BYTEWISE.decode(bytes), decoder.decode(bytes), line);

/** @param {ArrayBuffer} bytes Names that each end in a line feed. @param {TextDecoder} [decoder] */
export const splitNames = (bytes, decoder = BYTEWISE) => decoder.decode(bytes).split('\n');

/** @param {Name} name */
export const isUndecodable = (name) => name.text.includes('\uFFFD');

/** @param {string} text */
const unquoted = (text) => text.replace(/^(["'])(.*)\1$/, '$2');

/**
 * What a name may mean, likeliest first. A # may be part of it, or start a comment.
 * @param {string} text
 */
export function readings(text) {
  const comments = [...text.matchAll(/(?<=^| )#/g)].slice(0, 4).reverse();
  const cuts = [text, ...comments.map(({ index }) => text.slice(0, index).trimEnd())];
  return [...new Set(cuts.flatMap((cut) => [cut, unquoted(cut)]))];
}

/** A file's name without any comment or quotes. @param {string} text */
export const plainFileName = (text) =>
  readings(text).findLast((reading) => /\.\w{2,5}$/.test(reading)) ?? text;
