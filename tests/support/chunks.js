// Decodes the layouts of src/core/chunk.h and material.h, so that no test has to know them.

const HEADER_BYTES = 88;
const SPAN_BYTES = 20;
const [HAS_UVS, HAS_COLORS] = [1, 2];
const NO_NORMAL = 0xffffffff;
const KINDS = [null, 'points', 'lines', 'triangles'];

function openChunk(bytes) {
  const [spanCount, vertexCount, indexCount, flags] = new Uint32Array(bytes, HEADER_BYTES - 16, 4);
  let offset = HEADER_BYTES;
  const take = (Type, count) => {
    const array = new Type(bytes, offset, count);
    offset += array.byteLength;
    return array;
  };
  return {
    origin: new Float64Array(bytes, 0, 3),
    spans: take(Uint32Array, (spanCount * SPAN_BYTES) / 4),
    positions: take(Float32Array, 3 * vertexCount),
    normals: take(Uint32Array, vertexCount),
    uvs: take(Float32Array, flags & HAS_UVS ? 2 * vertexCount : 0),
    colors: take(Uint8Array, flags & HAS_COLORS ? 4 * vertexCount : 0),
    indices: take(Uint16Array, indexCount),
  };
}

function unpackNormal(packed) {
  if (packed === NO_NORMAL) return null;
  const [u, v] = [packed & 0xffff, packed >>> 16].map((half) => half / 32767 - 1);
  const z = 1 - Math.abs(u) - Math.abs(v);
  const [x, y] = [u, v].map((each) => each - (each < 0 ? -1 : 1) * Math.max(-z, 0));
  const length = Math.hypot(x, y, z);
  return [x / length, y / length, z / length];
}

/** Writes a `mends` event into the chunks that it is for. */
export function applyMends(chunks, { mends, sizes }) {
  let offset = 0;
  chunks.forEach((bytes, number) => {
    const { normals } = openChunk(bytes);
    const words = new Uint32Array(mends, offset, sizes[number] / 4);
    for (let at = 0; at < words.length; at += 2) normals[words[at]] = words[at + 1];
    offset += sizes[number];
  });
}

/**
 * Gives `triangles`, `lines` and `points`. Each is `{ material, part, corners }`, and a corner is
 * `{ position, normal, uv, color }`, with null for what it lacks.
 * @param {ArrayBuffer[]} chunks
 */
export function decodeChunks(chunks) {
  const decoded = { triangles: [], lines: [], points: [] };
  for (const { origin, spans, positions, normals, uvs, colors, indices } of chunks.map(openChunk)) {
    const cornerAt = (index, mapped) => ({
      position: [0, 1, 2].map((axis) => origin[axis] + positions[3 * index + axis]),
      normal: unpackNormal(normals[index]),
      uv: mapped ? [uvs[2 * index], uvs[2 * index + 1]] : null,
      color: colors.length ? [...colors.subarray(4 * index, 4 * index + 4)] : null,
    });
    for (let span = 0; span < spans.length; span += SPAN_BYTES / 4) {
      const [material, part, look, first, count] = spans.subarray(span);
      const [size, mapped] = [look & 0xffff, look >>> 16];
      for (let at = first; at < first + count; at += size) {
        const corners = [];
        for (let k = 0; k < size; k++) corners.push(cornerAt(indices[at + k], mapped));
        decoded[KINDS[size]].push({ material, part, corners });
      }
    }
  }
  return decoded;
}

const ROLES =
  'diffuse ambient specular emissive shininess opacity bump normal metallic roughness occlusion'.split(
    ' ',
  );
const CHANNELS = ['auto', 'red', 'green', 'blue', 'alpha', 'luminance'];
const [FLAGS_WORD, MAP_WORDS] = [14, 9];
const [NO_DIFFUSE, UNLIT, SINGLE_SIDED] = [1, 2, 8];
const WRAPS = ['repeat', 'clamp', 'mirror'];
const ALPHA_MODES = ['auto', 'opaque', 'mask', 'blend'];

/** The decimal that a 32-bit float stands for. */
const shortest = (number) => Number(number.toPrecision(6));

/**
 * A model's materials by number. `maps` has an entry for each role that has a texture.
 * @param {import('../../web/loader/types.js').Materials} materials
 * @param {Map<string, object>} textures By key.
 */
export function decodeMaterials({ values, textures: keys }, textures) {
  return values.map((bytes, number) => {
    const { buffer } = bytes.slice();
    const [floats, words] = [
      Array.from(new Float32Array(buffer), shortest),
      new Uint32Array(buffer),
    ];
    const maps = ROLES.flatMap((role, slot) => {
      const texture = textures.get(keys[number * ROLES.length + slot]);
      const at = FLAGS_WORD + 5 + slot * MAP_WORDS;
      const [scale, offset] = [floats.slice(at, at + 2), floats.slice(at + 2, at + 4)];
      const [base, gain, strength] = floats.slice(at + 5);
      const [channel, wrapS, wrapT, nearest] = new Uint8Array(buffer, 4 * (at + 8), 4);
      const sampler = { wraps: [WRAPS[wrapS], WRAPS[wrapT]], nearest: nearest > 0 };
      const placing = { scale, offset, rotation: floats[at + 4] };
      const map = {
        texture,
        ...placing,
        base,
        gain,
        strength,
        channel: CHANNELS[channel],
        ...sampler,
      };
      return texture ? [[role, map]] : [];
    });
    return {
      ambient: floats.slice(0, 3),
      diffuse: words[FLAGS_WORD] & NO_DIFFUSE ? null : floats.slice(3, 6),
      specular: floats.slice(6, 9),
      emissive: floats.slice(9, 12),
      shininess: floats[12],
      opacity: floats[13],
      unlit: Boolean(words[FLAGS_WORD] & UNLIT),
      singleSided: Boolean(words[FLAGS_WORD] & SINGLE_SIDED),
      metallic: floats[FLAGS_WORD + 1],
      roughness: floats[FLAGS_WORD + 2],
      alphaMode: ALPHA_MODES[words[FLAGS_WORD + 3]],
      alphaCutoff: floats[FLAGS_WORD + 4],
      maps: Object.fromEntries(maps),
    };
  });
}

const TRAITS = ['alpha', 'soft alpha', 'soft shades', 'normal map', 'blank alpha'];

/** The names of an image's PL_IMAGE_ flags. */
export const decodeTraits = (flags) => TRAITS.filter((_, bit) => flags & (1 << bit));
