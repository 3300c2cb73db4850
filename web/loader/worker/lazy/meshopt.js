// meshoptimizer's decoder, bundled apart and loaded with the first glTF that needs it.
import { MeshoptDecoder } from 'meshoptimizer/decoder';

/** The decoder trusts that the stride suits the mode and the filter. */
const suits = (/** @type {number} */ stride, /** @type {string} */ mode, filter = 'NONE') => {
  if (mode !== 'ATTRIBUTES') return (stride === 2 || stride === 4) && filter === 'NONE';
  const strides = { OCTAHEDRAL: [4, 8], COLOR: [4, 8], QUATERNION: [8] }[filter];
  return strides?.includes(stride) ?? (stride > 0 && stride <= 256 && stride % 4 === 0);
};

/**
 * Gives the bytes of a buffer view, or nothing if they are damaged.
 * @param {{ count: number, byteStride: number, mode: string, filter?: string }} packing
 * @param {Uint8Array} packed
 */
export async function unpack({ count, byteStride, mode, filter }, packed) {
  await MeshoptDecoder.ready;
  if (!suits(byteStride, mode, filter) || (mode === 'TRIANGLES' && count % 3)) return undefined;
  const bytes = new Uint8Array(count * byteStride);
  try {
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter);
    return bytes;
  } catch {
    return undefined;
  }
}
