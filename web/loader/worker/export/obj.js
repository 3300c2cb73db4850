// A zip of an OBJ file, its MTL library and their images.
import { BlobReader, configure, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { sum } from '../../chunk-supply.js';
import { deflaterOn, LEVEL, PIECE_BYTES } from './deflating.js';
import { makeImage } from './image-files.js';
import { hasMaps, isTinted } from './materials.js';
import { asWord, KEPT_FORMATS, Library } from './mtl.js';
import { pathOf, safeFileName } from './names.js';

/** @import { Exporting } from './exporting.js' */

/** Fewer cannot make 4 GiB of text, and do without Zip64, which some programs cannot open. */
const PRIMITIVES_FOR_ZIP64 = 7_000_000;

/** @param {string[]} path */
const partLines = ([object, ...groups]) =>
  `o ${asWord(object)}\n${groups.length ? `g ${asWord(groups.join('/'))}\n` : ''}`;

/**
 * @param {Exporting} exporting
 * @param {Library | undefined} library
 * @param {string} name
 * @param {WritableStreamDefaultWriter<Uint8Array>} file
 */
async function writeText(exporting, library, name, file) {
  const encoder = new TextEncoder();
  const state = { part: '', material: '' };
  /** @type {(kind: keyof typeof state, lines: string) => string} */
  const ifChanged = (kind, lines) => (state[kind] === lines ? '' : (state[kind] = lines));
  /** An `o` does not end the group before it, and some programs go by groups alone. @param {string} lines */
  const enter = (lines) =>
    (state.part.includes('\ng ') && !lines.includes('\ng ') ? 'g default\n' : '') +
    ifChanged('part', lines);
  await file.write(encoder.encode(`# From Plinth\n${library ? `mtllib ${name}.mtl\n` : ''}`));
  await exporting.write({ colors: exporting.has.vertexColors }, async (spans, model) => {
    for (const { part, material, bytes } of spans) {
      const heading =
        enter(partLines(pathOf(model, part))) +
        (library ? ifChanged('material', `usemtl ${library.names.get(material)}\n`) : '');
      if (heading) await file.write(encoder.encode(heading));
      await file.write(new Uint8Array(bytes.transfer()));
    }
  });
  await file.close();
}

/** @param {Exporting} exporting */
export async function writeObj(exporting) {
  const { counts, has, materials, request, warnings } = exporting;
  if (has.clearVertices) warnings.add('alpha-lost', 'vertex colours');
  const name = safeFileName(request.name);
  const hasMaterials = materials.some((each) => each.name || isTinted(each) || hasMaps(each));
  const library = hasMaterials ? new Library(materials, warnings) : undefined;

  // zip.js takes its "fallback" for any level but the browser's.
  const CompressionStreamFallback = deflaterOn(exporting.context.pool);
  configure({ useWebWorkers: false, chunkSize: PIECE_BYTES, CompressionStreamFallback });
  /** @type {Blob[]} */
  const parts = [];
  const zip = new ZipWriter(
    new WritableStream({ write: (bytes) => void parts.push(new Blob([bytes])) }),
    { level: LEVEL },
  );
  const { readable, writable } = new TransformStream();
  const zip64 = sum(Object.values(counts)) >= PRIMITIVES_FOR_ZIP64;
  await Promise.all([
    writeText(exporting, library, name, writable.getWriter()),
    zip.add(`${name}.obj`, readable, { zip64 }),
  ]);

  if (library) await zip.add(`${name}.mtl`, new BlobReader(new Blob([library.text])));
  for (const { name, image } of library?.images.values() ?? [])
    await zip.add(
      name,
      new BlobReader(await makeImage(exporting, { image, layers: [] }, KEPT_FORMATS)),
      /\.(bmp|tga)$/.test(name) ? {} : { level: 0 },
    );
  await zip.close();
  return parts;
}
