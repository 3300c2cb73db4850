// Writes small images in the formats that textures come in.
import { PNG } from 'pngjs';
import { QUARTERS } from './browser-pictures.js';

const SIDE = 32;

/** Gives each quarter of an image of the usual size a colour. */
export const inQuarters =
  (colors = QUARTERS) =>
  (x, y) =>
    colors[2 * (y >= SIDE / 2) + (x >= SIDE / 2)];

const gridOf = (paint, side) =>
  Array.from({ length: side * side }, (_, i) => paint(i % side, Math.floor(i / side)));

function integer(size, value, order = 'LE') {
  const bytes = Buffer.alloc(size);
  bytes[`writeUInt${order}`](value, 0, size);
  return bytes;
}

const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));

/** `paint(x, y)` gives RGB or RGBA. */
export function png(paint, side = SIDE) {
  const data = Buffer.from(gridOf(paint, side).flatMap((color) => [...color, 255].slice(0, 4)));
  return PNG.sync.write({ width: side, height: side, data });
}

export const plainPng = (color) => png(() => color);
export const quartersPng = (colors) => png(inQuarters(colors));

/** 24 bits a pixel, bottom row first. */
export function quartersTga() {
  const pixels = gridOf((x, y) => [...inQuarters()(x, SIDE - 1 - y)].reverse(), SIDE);
  const size = integer(2, SIDE);
  return join([0, 0, 2], Buffer.alloc(9), size, size, [24, 0], pixels.flat());
}

/** With 128 colours every code is a byte, and clearing the table before each keeps it so. */
export function quartersGif() {
  const [CLEAR, END] = [128, 129];
  const palette = Buffer.concat([Buffer.from(QUARTERS.flat())], 3 * 128);
  const blocks = gridOf(inQuarters([0, 1, 2, 3]), SIDE).flatMap((index) => [2, CLEAR, index]);
  const size = join(integer(2, SIDE), integer(2, SIDE));
  const frame = join(',', Buffer.alloc(4), size, [0, 7], blocks, [1, END, 0]);
  return join('GIF89a', size, [0x86, 0, 0], palette, frame, ';');
}

/** Has the browser write the quarters as `type`. */
export async function quartersAs(viewer, type) {
  const convert = async (_, { bytes, type }) => {
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    canvas.getContext('2d').drawImage(bitmap, 0, 0);
    return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
  };
  return Buffer.from(await viewer.run(convert, { bytes: quartersPng(), type }));
}

/** A TIFF directory whose one entry says to turn the image a quarter. */
const TURNED = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

const insert = (file, at, ...parts) => join(file.subarray(0, at), ...parts, file.subarray(at));

/** By type: adds an EXIF block that turns the image. */
export const ADD_EXIF = {
  'image/jpeg': (file) =>
    insert(file, 2, [0xff, 0xe1], integer(2, TURNED.length + 8, 'BE'), 'Exif\0\0', TURNED),
  'image/png'(file) {
    const [AFTER_HEADER, chunk] = [33, join('eXIf', TURNED)];
    const [size, check] = [TURNED.length, crc32(chunk)].map((value) => integer(4, value, 'BE'));
    return insert(file, AFTER_HEADER, size, chunk, check);
  },
  'image/webp'(file) {
    const [HAS_EXIF, side] = [8, integer(3, SIDE - 1)];
    const header = join('VP8X', integer(4, 10), integer(4, HAS_EXIF), side, side);
    const image = file.subarray(file.indexOf('VP8L'));
    const body = join('WEBP', header, image, 'EXIF', integer(4, TURNED.length), TURNED);
    return join('RIFF', integer(4, body.length), body);
  },
};

export const SECRET = 'GPS 48.8584 N';

const pngChunk = (tag, text) =>
  join(integer(4, text.length, 'BE'), tag, text, integer(4, crc32(join(tag, text)), 'BE'));
const jpegSegment = (code, text) => join([0xff, code], integer(2, text.length + 2, 'BE'), text);
const webpChunk = (tag, text) =>
  join(tag, integer(4, text.length), text, Buffer.alloc(text.length % 2));

const ADD_SECRETS = {
  'image/png'(file) {
    const chunks = join(
      ...['eXIf', 'tEXt', 'iTXt', 'zTXt', 'caBX'].map((tag) =>
        pngChunk(tag, `Key\0\0\0\0\0${SECRET}`),
      ),
    );
    return insert(insert(file, file.length - 12, chunks), 33, chunks);
  },
  'image/jpeg'(file) {
    const tags = [
      [0xe0, 'JFXX'],
      [0xe1, 'Exif'],
      [0xe1, 'http://ns.adobe.com/xap/1.0/'],
      [0xe2, 'MPF'],
      [0xeb, 'JP'],
      [0xed, 'Photoshop 3.0'],
      [0xfe, ''],
    ];
    const segments = join(...tags.map(([code, tag]) => jpegSegment(code, `${tag}\0\0${SECRET}`)));
    return insert(insert(file, file.length - 2, segments), 2, segments, segments);
  },
  'image/webp'(file) {
    const [EXIF_AND_XMP, side] = [12, integer(3, SIDE - 1)];
    const body = join(
      'WEBP',
      webpChunk('VP8X', join(integer(4, EXIF_AND_XMP), side, side)),
      file.subarray(file.indexOf('VP8L')),
      ...['EXIF', 'XMP ', 'C2PA'].map((tag) => webpChunk(tag, SECRET)),
    );
    return join('RIFF', integer(4, body.length), body);
  },
  'image/gif': (file) => insert(file, file.length - 1, [0x21, 0xfe, SECRET.length], SECRET, [0]),
};

/** Puts SECRET in each place where that type has metadata, and after its end. */
export const withSecrets = (type, file) => join(ADD_SECRETS[type](file), SECRET);
