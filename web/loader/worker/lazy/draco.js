// Draco's decoder, bundled apart and loaded with the first glTF that needs it.
// @ts-expect-error The package's types are for its index, which brings in the encoder too.
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';
import { readSpans } from '../gltf/spans.js';

/** @import { Layout, Span } from '../gltf/types.js' */
/** @typedef {{ semantic: string, id: number, type: number, normalized: boolean }} Wanted */
/** @typedef {{ span: Span, wanted: Wanted[] }} Encoded */
/** @typedef {{ semantic: string, layout: Layout }[]} Decoded The attributes, and the `indices`. */
/** @typedef {{ semantic: string, bytes: Uint8Array<ArrayBuffer>, form: Omit<Layout, 'blob' | 'offset'> }} Stream */

const UINT32 = 5125;
/** @type {Record<number, [name: string, size: number]>} By glTF's component type. */
const TYPES = {
  5120: ['DT_INT8', 1],
  5121: ['DT_UINT8', 1],
  5122: ['DT_INT16', 2],
  5123: ['DT_UINT16', 2],
  5125: ['DT_UINT32', 4],
  5126: ['DT_FLOAT32', 4],
};

/** @type {Promise<any> | undefined} */
let instance;

/** @param {any} draco @param {Uint8Array} bytes @param {Wanted[]} wanted @returns {Stream[]} */
function decodeMesh(draco, bytes, wanted) {
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  /** @type {(semantic: string, form: Omit<Stream['form'], 'stride'>, write: (size: number, address: number) => boolean) => Stream} */
  const extract = (semantic, form, write) => {
    const stride = form.width * TYPES[form.type][1];
    const size = form.count * stride;
    const address = draco._malloc(size);
    if (!address || !write(size, address)) throw new Error(`${semantic} cannot be read`);
    const copy = draco.HEAPU8.slice(address, address + size);
    draco._free(address);
    return { semantic, bytes: copy, form: { ...form, stride } };
  };
  if (!decoder.DecodeArrayToMesh(bytes, bytes.length, mesh).ok()) throw new Error('It is no mesh');
  const streams = wanted.map(({ semantic, id, type, normalized }) => {
    const attribute = decoder.GetAttributeByUniqueId(mesh, id);
    if (!attribute.ptr) throw new Error(`${semantic} is absent`);
    const form = { type, normalized, count: mesh.num_points(), width: attribute.num_components() };
    return extract(semantic, form, (...place) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[TYPES[type][0]], ...place),
    );
  });
  const form = { type: UINT32, normalized: false, count: 3 * mesh.num_faces(), width: 1 };
  streams.push(
    extract('indices', form, (...place) => decoder.GetTrianglesUInt32Array(mesh, ...place)),
  );
  draco.destroy(mesh);
  draco.destroy(decoder);
  return streams;
}

/**
 * Gives a Decoded for each of the request's `meshes`, and null from the first damaged one on.
 * @param {{ meshes: Encoded[] }} request
 * @param {import('../jobs.js').LazyContext} context
 */
export async function decode({ meshes }, { urls }) {
  instance ??= createDecoder({ locateFile: () => urls.dracoWasm, printErr() {} });
  instance?.catch(() => (instance = undefined));
  const [draco, bytesOf] = await Promise.all([instance, readSpans(meshes.map(({ span }) => span))]);
  /** @type {Stream[][]} */
  const decoded = [];
  try {
    for (const { span, wanted } of meshes) decoded.push(decodeMesh(draco, bytesOf(span), wanted));
  } catch {
    instance = undefined; // Its heap cannot be trusted now.
  }
  const blob = new Blob(decoded.flat().map(({ bytes }) => bytes));
  let end = 0;
  const place = (/** @type {Stream} */ { semantic, bytes, form }) => {
    end += bytes.length;
    return { semantic, layout: { ...form, blob, offset: end - bytes.length } };
  };
  return meshes.map((_, i) => decoded[i]?.map(place) ?? null);
}
