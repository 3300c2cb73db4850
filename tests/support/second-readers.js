// What other programs make of an exported file.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BlobReader, Uint8ArrayWriter, ZipReader } from '@zip.js/zip.js';
import { validateBytes } from 'gltf-validator';

export const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());

/** Its files' bytes by name. */
export async function unzip(blob) {
  const entries = await new ZipReader(new BlobReader(blob), { useWebWorkers: false }).getEntries();
  const read = async (entry) => Buffer.from(await entry.getData(new Uint8ArrayWriter()));
  return Object.fromEntries(
    await Promise.all(entries.map(async (it) => [it.filename, await read(it)])),
  );
}

/** Fails on any error or warning of Khronos's validator. Gives the document and its images. */
export async function validateGlb(blob) {
  const bytes = await bytesOf(blob);
  const { issues } = await validateBytes(new Uint8Array(bytes));
  // Like most files, ours leave it to the reader to make tangents for a normal map.
  const isFault = ({ severity, code }) => severity < 2 && !code.includes('GENERATED_TANGENT');
  assert.deepEqual(issues.messages.filter(isFault), []);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.toString('utf8', 20, end));
  const images = (json.images ?? []).map(({ bufferView }) => {
    const { byteOffset, byteLength } = json.bufferViews[bufferView];
    return bytes.subarray(end + 8 + byteOffset, end + 8 + byteOffset + byteLength);
  });
  return { json, images };
}

/**
 * The `assimp` command's `triangles`, `lines` and `points`. Each is `{ corners, diffuse }`, and a
 * corner is `{ position, color }`. Colours run to 1, as the format stores them.
 */
export async function readWithAssimp(blob, format) {
  const folder = mkdtempSync(join(tmpdir(), 'plinth-'));
  try {
    const files =
      format === 'obj' ? await unzip(blob) : { [`model.${format}`]: await bytesOf(blob) };
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
    const command = ['export', `model.${format}`, 'out.json', '-fassjson', '-ptv'];
    execFileSync('assimp', command, { cwd: folder });
    return elementsOf(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function elementsOf({ meshes, materials }) {
  const found = { points: [], lines: [], triangles: [] };
  for (const { vertices, colors, faces, materialindex } of meshes) {
    const diffuse = materials[materialindex].properties.find(({ key }) => key === '$clr.diffuse');
    const cornerAt = (index) => ({
      position: vertices.slice(3 * index, 3 * index + 3),
      color: colors?.[0].slice(4 * index, 4 * index + 3),
    });
    for (const face of faces)
      Object.values(found)[face.length - 1].push({
        corners: face.map(cornerAt),
        diffuse: diffuse.value,
      });
  }
  return found;
}
