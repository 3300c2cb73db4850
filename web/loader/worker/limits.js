export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

/** The shell's limits; those of the readers are in their C headers. docs/formats.md lists all. */
export const LIMITS = {
  /** Unpacked. Line numbers and indices would soon overflow beyond it. */
  modelBytes: 16 * GIB,
  /** What a model's text is read into: about 100 million triangles. A tab would not survive more. */
  geometryBytes: 4 * GIB,
  libraryBytes: 64 * MIB,
  imageBytes: GIB,
  /** Model text packs to about a quarter, and a bomb to a thousandth. */
  packingRatio: 200,
  /** Below this size the ratio is not checked: flat images pack as well as bombs do. */
  packingRatioFrom: 256 * MIB,
  materials: 100_000,
  /** On the GPU, with mipmaps. */
  textureBytes: GIB,
};

/** @param {number} bytes */
export const sizeText = (bytes) => (bytes >= GIB ? `${bytes / GIB} GiB` : `${bytes / MIB} MiB`);
