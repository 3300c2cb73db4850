// A glTF document with one buffer, and the GLB file that holds both.
import { tooLargeForGlb } from './wording.js';

const [MAGIC, VERSION, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 2, 0x4e4f534a, 0x004e4942];
const HEADER_BYTES = 12 + 2 * 8;
const MOST_BYTES = 2 ** 32 - 1;

/** @param {number} size */
const paddingFor = (size) => -size & 3;

export class GltfDocument {
  /** @type {Record<string, any[]>} */
  lists = {};
  /** Of the buffer, so far. */
  byteLength = 0;
  /** @type {BlobPart[]} */
  #buffer = [];
  /** @type {Map<string, number>} */
  #shared = new Map();

  /** Gives its number. @param {string} list @param {unknown} item */
  add(list, item) {
    return (this.lists[list] ??= []).push(item) - 1;
  }

  /** Like `add`, unless the list has one with that key. @param {string} list @param {unknown} item */
  share(list, item, key = JSON.stringify(item)) {
    const number = this.#shared.get(list + key) ?? this.add(list, item);
    this.#shared.set(list + key, number);
    return number;
  }

  /** Declares those that have a value, and gives them, if any has. @param {Record<string, object | undefined>} extensions */
  extend(extensions) {
    const used = Object.keys(extensions).filter((name) => extensions[name]);
    for (const name of used) this.share('extensionsUsed', name);
    return used.length ? extensions : undefined;
  }

  /** To the buffer. @param {Blob} blob */
  append(blob) {
    this.#buffer.push(blob, new Uint8Array(paddingFor(blob.size)));
    this.byteLength += blob.size + paddingFor(blob.size);
    if (this.byteLength > MOST_BYTES) throw tooLargeForGlb();
  }

  /** @param {number[]} nodes The scene's. @returns {BlobPart[]} */
  toGlb(nodes) {
    const { byteLength } = this;
    const text = JSON.stringify({
      asset: { version: '2.0', generator: 'Plinth' },
      scene: 0,
      scenes: [{ nodes }],
      buffers: [{ byteLength }],
      ...this.lists,
    });
    const bare = new Blob([text]);
    const json = new Blob([bare, ' '.repeat(paddingFor(bare.size))]);
    const size = HEADER_BYTES + json.size + byteLength;
    if (size > MOST_BYTES) throw tooLargeForGlb();
    return [
      Uint32Array.of(MAGIC, VERSION, size, json.size, JSON_CHUNK),
      json,
      Uint32Array.of(byteLength, BINARY_CHUNK),
      ...this.#buffer,
    ];
  }
}
