// Writes BMP files of every kind, from the format's description.

export const COMPRESSION = { plain: 0, rle8: 1, rle4: 2, bitFields: 3, alphaBitFields: 6 };
export const CORE_HEADER = 12;

/** `value` as `size` little-endian bytes. */
export const little = (value, size) =>
  Array.from({ length: size }, (_, i) => (value >> (8 * i)) & 255);

function packRow(values, bits) {
  const bytes = Buffer.alloc(Math.ceil((values.length * bits) / 32) * 4);
  values.forEach((value, x) => {
    if (bits >= 8) bytes.set(little(value, bits / 8), (x * bits) / 8);
    else bytes[(x * bits) >> 3] |= value << (8 - bits - ((x * bits) % 8));
  });
  return [...bytes];
}

/**
 * @param {object} bmp
 * @param {number[][]} [bmp.rows] Palette indices or pixel words, the top row first.
 * @param {number[]} [bmp.data] In place of `rows`, with `width` and `height`.
 * @param {number[][]} [bmp.palette] RGB.
 * @param {number} [bmp.gap] Unused bytes before the pixels.
 */
export function writeBmp({
  rows,
  width = rows[0].length,
  height = rows.length,
  bits = 24,
  topFirst = false,
  data = (topFirst ? rows : [...rows].reverse()).flatMap((row) => packRow(row, bits)),
  header = 40,
  compression = COMPRESSION.plain,
  masks = [],
  palette = [],
  gap = 0,
}) {
  const isCore = header === CORE_HEADER;
  const fields = [
    little(header, 4),
    [width, topFirst ? -height : height].map((size) => little(size, isCore ? 2 : 4)),
    [little(1, 2), little(bits, 2), little(compression, 4), little(data.length, 4)],
    [little(2835, 4), little(2835, 4), little(palette.length, 4), little(0, 4)],
  ].flat(2);
  const maskBytes = masks.flatMap((mask) => little(mask, 4));
  const info = Buffer.alloc(Math.max(header, masks.length && fields.length + maskBytes.length));
  info.set([...fields, ...maskBytes].slice(0, info.length));
  const colors = palette.flatMap(([r, g, b]) => (isCore ? [b, g, r] : [b, g, r, 0]));
  const offset = 14 + info.length + colors.length + gap;
  const start = [
    ...Buffer.from('BM'),
    ...little(offset + data.length, 8).fill(0, 4),
    ...little(offset, 4),
  ];
  return Buffer.from([...start, ...info, ...colors, ...Buffer.alloc(gap), ...data]);
}

/** One pixel whose red is `mark`, by which a test tells which file was chosen. */
export const markedImage = (mark) => writeBmp({ rows: [[mark << 16]] });

/** The mark of a decoded material's texture, or null. */
export const markOf = (material, role = 'diffuse') => material.maps[role]?.texture.data[0] ?? null;
