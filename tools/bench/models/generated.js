import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { RECIPES } from './catalog.js';
import { MTL_FILE, mtlText, textureFile } from './materials.js';
import { writeTextures } from './textures.js';
import { writeObj } from './write-obj.js';

/** @import { Recipe } from './catalog.js' */

/**
 * @typedef {object} Model
 * @property {string[]} files The model first, then its side files.
 * @property {number} modelBytes The size of the model's own file, before any compression.
 * @property {boolean} [byUrl]
 * @property {{ triangles: number, points: number }} [expected] Known for generated models.
 * @property {import('../page/harness.js').View} [view] Where every viewer's frames are timed from.
 */

/** Raise this when a generator changes, so that cached models are made again. */
const GENERATOR_VERSION = 2;
const OBJ_FILE = 'model.obj';
/** Every generated model sits at the origin with a radius of about 1.4. */
const VIEW = { eye: [1.6, 1.2, 3.2], target: [0, 0, 0] };

/**
 * Generates a model of the catalog, unless the cache has it.
 * @param {string} name
 * @param {string} cacheFolder
 * @returns {Promise<Model>}
 */
export async function generatedModel(name, cacheFolder) {
  const recipe = RECIPES[name];
  const folder = join(cacheFolder, name);
  const manifestPath = join(folder, 'manifest.json');
  const stamp = JSON.stringify([GENERATOR_VERSION, recipe]);
  /** @type {(Awaited<ReturnType<typeof generate>> & { stamp: string }) | undefined} */
  let manifest = existsSync(manifestPath)
    ? JSON.parse(await readFile(manifestPath, 'utf8'))
    : undefined;
  if (manifest?.stamp !== stamp) {
    console.error(`Generating ${name}`);
    await rm(manifestPath, { force: true });
    await mkdir(folder, { recursive: true });
    manifest = { stamp, ...(await generate(recipe, folder)) };
    // Written last, so that an interrupted model is not taken for a whole one.
    await writeFile(manifestPath, JSON.stringify(manifest));
  }
  const { files, modelBytes, triangles, points } = manifest;
  return {
    files: files.map((file) => join(folder, file)),
    modelBytes,
    byUrl: recipe.delivery === 'url',
    expected: { triangles, points },
    view: VIEW,
  };
}

/**
 * @param {Recipe} recipe
 * @param {string} folder
 */
async function generate(recipe, folder) {
  const { materials, textureSize, delivery } = recipe;
  const file = recipe.format ? `model.${recipe.format}` : OBJ_FILE;
  const counts = await writeObj(join(folder, file), recipe);
  const files = [delivery === 'zip' || delivery === 'gz' ? await compress(folder, delivery) : file];
  if (materials) {
    await writeFile(join(folder, MTL_FILE), mtlText(materials, Boolean(textureSize)));
    files.push(MTL_FILE);
  }
  if (materials && textureSize) {
    const textures = Array.from({ length: materials }, (_, material) => textureFile(material));
    await writeTextures(
      textures.map((texture) => join(folder, texture)),
      textureSize,
    );
    files.push(...textures);
  }
  return { ...counts, files };
}

/**
 * Replaces the OBJ by an archive, and returns its name.
 * @param {string} folder
 * @param {'zip' | 'gz'} format
 */
async function compress(folder, format) {
  const text = await readFile(join(folder, OBJ_FILE));
  const name = format === 'zip' ? 'model.zip' : `${OBJ_FILE}.gz`;
  const archive =
    format === 'zip'
      ? zipSync({ [OBJ_FILE]: text }, { mtime: '2000-01-01T00:00' })
      : gzipSync(text);
  await writeFile(join(folder, name), archive);
  await rm(join(folder, OBJ_FILE));
  return name;
}
