import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js';

/** @param {Record<string, string | Uint8Array>} files @returns {Promise<Buffer>} */
export async function writeZip(files, options = {}) {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
  for (const [path, content] of Object.entries(files))
    await writer.add(path, new BlobReader(new Blob([content])));
  return Buffer.from(await (await writer.close()).arrayBuffer());
}

/** Overwrites the unpacked size that the zip's directory states for each file. */
export function claimSize(zip, size) {
  const [RECORD, SIZE_OFFSET] = ['PK\x01\x02', 24];
  for (let at = zip.indexOf(RECORD); at >= 0; at = zip.indexOf(RECORD, at + 1))
    zip.writeUInt32LE(size, at + SIZE_OFFSET);
  return zip;
}
