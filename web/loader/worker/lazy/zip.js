// zip.js, bundled apart and loaded with the first archive.
import { BlobReader, configure, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';

configure({ useWebWorkers: false, chunkSize: 1 << 21 });

/** @typedef {{ name: string, rawName: Uint8Array, size: number, packedSize: number, stream: () => ReadableStream<Uint8Array<ArrayBuffer>> }} ZipEntry */

/**
 * Reads only the archive's directory.
 * @param {Blob} archive
 * @param {string} encoding Of names that the archive does not mark as UTF-8.
 * @returns {Promise<ZipEntry[]>}
 */
export async function listZip(archive, encoding) {
  const reader = new ZipReader(new BlobReader(archive), { filenameEncoding: encoding });
  return (await reader.getEntries()).flatMap((entry) => {
    if (entry.directory) return [];
    const stream = () => {
      /** @type {TransformStreamDefaultController} */
      let controller;
      const { readable, writable } = new TransformStream({
        start: (given) => (controller = given),
      });
      entry
        .getData(writable, { checkSignature: true, preventClose: true })
        .then(() => writable.close())
        .catch((error) => controller.error(error));
      return readable;
    };
    return {
      name: entry.filename,
      rawName: entry.rawFilename,
      size: entry.uncompressedSize,
      packedSize: entry.compressedSize,
      stream,
    };
  });
}
