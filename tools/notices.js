// The licences of all that the site bundles, from the libraries' own files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {[title: string, text: string]} Notice */

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), 'utf8');

/** Systems keep licences in different places. @param {string[]} paths */
const readFirst = (...paths) => read(paths.find(existsSync) ?? paths[0]);

/** @param {string} folder */
const licenceFiles = (folder) =>
  readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));

/** @param {string} folder @returns {Notice} */
function packageNotice(folder) {
  const { name, version, license, author } = JSON.parse(read(folder, 'package.json'));
  const texts = licenceFiles(folder).map((file) => read(folder, file));
  // Draco's package only names its licence, whose text is the same for everyone.
  if (!texts.length && license === 'Apache-2.0')
    texts.push(`By ${author}.`, read('node_modules/typescript/LICENSE'));
  if (!texts.length) throw new Error(`${name} is bundled, but has no licence file.`);
  return [`${name} ${version}`, texts.join('\n\n')];
}

/** Debian's file covers the whole source package; these paragraphs are about the runtime. @param {string} text */
const runtimeParagraphs = (text) =>
  text.startsWith('Format:')
    ? text.match(/(?<=\n\n)(Files:\s+\*|License: Expat)\n(.+\n)+/g)?.join('\n') || text
    : text;

/** @param {Record<'emscripten' | 'cglm' | 'stb', string>} folders @returns {Notice[]} */
function compiledNotices({ emscripten, cglm, stb }) {
  const runtime = readFirst(`${emscripten}/LICENSE`, `${emscripten}/../doc/emscripten/copyright`);
  const cglmText = readFirst(
    `${cglm}/../share/doc/libcglm-dev/copyright`,
    `${cglm}/../share/licenses/cglm/LICENSE`,
    `${cglm}/../opt/cglm/LICENSE`,
    `${cglm}/cglm/cglm.h`,
  );
  const stbHeader = read(stb, 'stb/stb_image.h');
  return [
    ['Emscripten', runtimeParagraphs(runtime)],
    ['musl', read(emscripten, 'system/lib/libc/musl/COPYRIGHT')],
    ['cglm', cglmText.split('#ifndef')[0]],
    ['stb_image', stbHeader.slice(stbHeader.lastIndexOf('/*') + 2, stbHeader.lastIndexOf('*/'))],
  ];
}

/**
 * @param {string[]} inputs The files that went into the bundles.
 * @param {Parameters<typeof compiledNotices>[0]} folders Emscripten's, and those that hold the headers' folders.
 */
export function noticesText(inputs, folders) {
  const packages = inputs.flatMap(
    (path) => path.match(/^.*node_modules\/(@.+?\/)?[^/]+/)?.[0] ?? [],
  );
  const rule = '='.repeat(80);
  return [
    ['Plinth', read('LICENSE')],
    ...[...new Set(packages)].sort().map(packageNotice),
    ...compiledNotices(folders),
  ]
    .map(([title, text]) => `${rule}\n${title}\n${rule}\n\n${text.trim()}\n`)
    .join('\n');
}
