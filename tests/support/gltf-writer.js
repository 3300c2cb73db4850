// Writes glTF files byte by byte, so that tests can make any kind, sound or not.

const COMPONENT_TYPES = new Map([
  [Int8Array, 5120],
  [Uint8Array, 5121],
  [Int16Array, 5122],
  [Uint16Array, 5123],
  [Uint32Array, 5125],
  [Float32Array, 5126],
  [Float64Array, 5130],
]);
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

export const TRIANGLE = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 1, 0],
];

const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

export function packGlb(json, binary) {
  const text = padded(Buffer.from(JSON.stringify(json)), ' ');
  const body = [words(text.length, 0x4e4f534a), text, words(binary.length, 0x004e4942), binary];
  const size = body.reduce((sum, part) => sum + part.length, 12);
  return Buffer.concat([words(0x46546c67, 2, size), ...body]);
}

export class GltfWriter {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [] }], buffers: [{ byteLength: 0 }] };
  #parts = [];

  /** Appends to one of the JSON's lists, and gives the index. */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  view(array, more) {
    const bytes = Buffer.from(array.buffer, array.byteOffset, array.byteLength);
    const [buffer] = this.json.buffers;
    const view = { buffer: 0, byteOffset: buffer.byteLength, byteLength: bytes.length, ...more };
    this.#parts.push(padded(bytes, 0));
    buffer.byteLength += this.#parts.at(-1).length;
    return this.add('bufferViews', view);
  }

  /** `items` are numbers, or arrays of them. */
  accessor(items, Type = Float32Array, more = {}) {
    return this.add('accessors', {
      bufferView: this.view(Type.from(items.flat())),
      componentType: COMPONENT_TYPES.get(Type),
      type: TYPES[items[0].length ?? 1],
      count: items.length,
      ...more,
    });
  }

  /** Attributes are in capitals. They and `indices` are each an accessor's index, or its items. */
  primitive({ indices, ...fields }) {
    const primitive = { attributes: {} };
    for (const [key, value] of Object.entries({ POSITION: TRIANGLE, ...fields })) {
      if (!/^[A-Z]/.test(key)) primitive[key] = value;
      else primitive.attributes[key] = Array.isArray(value) ? this.accessor(value) : value;
    }
    primitive.indices = Array.isArray(indices) ? this.accessor(indices, Uint32Array) : indices;
    return primitive;
  }

  mesh(primitive = {}, more = {}) {
    return this.add('meshes', { primitives: [this.primitive(primitive)], ...more });
  }

  /** Adds a node to the scene. */
  root(node) {
    const index = this.add('nodes', node);
    this.json.scenes[0].nodes.push(index);
    return index;
  }

  /** Adds a mesh of one primitive, and a node that shows it. */
  show(primitive, node) {
    this.root({ mesh: this.mesh(primitive), ...node });
    return this;
  }

  /** Gives a material's reference to a new texture. `image` is bytes, or a URI. */
  map(image, more, sampler) {
    const source = this.add(
      'images',
      typeof image === 'string'
        ? { uri: image }
        : { bufferView: this.view(image), mimeType: 'image/png' },
    );
    return {
      index: this.add('textures', { source, sampler: sampler && this.add('samplers', sampler) }),
      ...more,
    };
  }

  get binary() {
    return Buffer.concat(this.#parts);
  }

  get glb() {
    return packGlb(this.json, this.binary);
  }

  /** The text of a .gltf whose buffer is at `uri`, or inside it. */
  text(uri = `data:application/octet-stream;base64,${this.binary.toString('base64')}`) {
    const [own, ...others] = this.json.buffers;
    return JSON.stringify({ ...this.json, buffers: [{ ...own, uri }, ...others] });
  }
}

/** A wavy sheet of `side` × `side` squares, as a primitive. */
export function sheet(side) {
  const POSITION = Array.from({ length: (side + 1) ** 2 }, (_, i) => [
    i % (side + 1),
    Math.floor(i / (side + 1)),
    i % 3,
  ]);
  const indices = [];
  for (let square = 0; square < side * side; square++) {
    const a = square + Math.floor(square / side);
    indices.push(a, a + 1, a + side + 1, a + 1, a + side + 2, a + side + 1);
  }
  return { POSITION, NORMAL: POSITION.map(() => [0, 0, 1]), indices };
}

/** The GLB again, packed by the makers' own encoder: 'draco' or 'meshopt'. */
export async function compress(glb, method) {
  const [{ NodeIO }, { EXTMeshoptCompression, KHRDracoMeshCompression }] = await Promise.all([
    import('@gltf-transform/core'),
    import('@gltf-transform/extensions'),
  ]);
  const io = new NodeIO().registerExtensions([EXTMeshoptCompression, KHRDracoMeshCompression]);
  const document = await io.readBinary(new Uint8Array(glb));
  if (method === 'draco') {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  } else {
    const { MeshoptEncoder } = await import('meshoptimizer/encoder');
    await MeshoptEncoder.ready;
    io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  }
  document
    .createExtension(method === 'draco' ? KHRDracoMeshCompression : EXTMeshoptCompression)
    .setRequired(true);
  return Buffer.from(await io.writeBinary(document));
}
