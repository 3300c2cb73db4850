// Takes a .gltf or .glb apart. Only its JSON is read here.
import { sizeText } from '../limits.js';
import { countText, damaged, Fault, GLTF_LIMITS, tidy } from './faults.js';

/** @import { Span } from './types.js' */

const [GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const [HEADER_BYTES, CHUNK_HEADER_BYTES] = [12, 8];
const JSON_START = HEADER_BYTES + CHUNK_HEADER_BYTES;
/** Holds the JSON of most GLBs, which saves a second read. */
const HEAD_BYTES = 1 << 16;

/** @param {Uint8Array} bytes @param {number} offset @returns {number | undefined} */
const wordAt = (bytes, offset) =>
  offset + 4 <= bytes.length ? new DataView(bytes.buffer).getUint32(offset, true) : undefined;

/** @param {Uint8Array} bytes */
function parse(bytes) {
  let json;
  try {
    // Some exporters pad with NULs in place of spaces.
    const end = bytes.findLastIndex((byte) => byte !== 0) + 1;
    json = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  } catch (/** @type {any} */ error) {
    throw damaged(`its JSON is cut short or malformed (${tidy(error.message)})`);
  }
  const { version, minVersion = '2.0' } = json?.asset ?? {};
  const isText = (/** @type {unknown} */ value) => /^(string|number)$/.test(typeof value);
  if (!isText(version)) {
    // glTF 1.0 did not have to give its version, and kept its objects by name.
    if (json?.meshes?.constructor === Object) throw new Fault('gltf-version', '1.0');
    throw damaged('it has no asset.version, so it may be some other JSON');
  }
  if (parseInt(version) !== 2) throw new Fault('gltf-version', tidy(`${version}`));
  if (isText(minVersion) && Number(minVersion) > 2)
    throw new Fault('gltf-version', tidy(`${minVersion}`));
  return json;
}

/**
 * @param {Blob} blob
 * @returns {Promise<{ json: any, binary?: Span }>} The JSON is unchecked, but for its version.
 */
export async function readContainer(blob) {
  const head = new Uint8Array(await blob.slice(0, HEAD_BYTES).arrayBuffer());
  const readUpTo = async (/** @type {number} */ end) => {
    if (end > GLTF_LIMITS.jsonBytes)
      throw new Fault('too-large', `${sizeText(GLTF_LIMITS.jsonBytes)} of JSON`);
    return end <= head.length ? head : new Uint8Array(await blob.slice(0, end).arrayBuffer());
  };
  if (wordAt(head, 0) !== GLB_MAGIC) return { json: parse(await readUpTo(blob.size)) };

  const need = (/** @type {number} */ size) => {
    if (size > blob.size)
      throw damaged(`it ends after ${countText(blob.size)} of at least ${countText(size)} bytes`);
  };
  need(JSON_START);
  const [version, length = 0, jsonSize = 0, type] = [4, 8, 12, 16].map((at) => wordAt(head, at));
  if (version === 1) throw new Fault('gltf-version', '1.0');
  if (version !== 2 || type !== JSON_CHUNK) throw damaged('its header is not that of a GLB 2');
  const jsonEnd = JSON_START + jsonSize;
  need(Math.max(length, jsonEnd));
  const bytes = await readUpTo(jsonEnd + CHUNK_HEADER_BYTES);
  const json = parse(bytes.subarray(JSON_START, jsonEnd));
  if (wordAt(bytes, jsonEnd + 4) !== BINARY_CHUNK) return { json };
  const binary = { blob, offset: jsonEnd + CHUNK_HEADER_BYTES, size: wordAt(bytes, jsonEnd) ?? 0 };
  need(binary.offset + binary.size);
  return { json, binary };
}
