// Writes the header in which shaders/some_topic.glsl is the string SOME_TOPIC_GLSL. The embed
// downloads those strings, so they lose their comments and spaces, and their own names get short.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';

const FOLDER = new URL('../shaders/', import.meta.url);

/** Variants that the small engine never has: see src/render/look.h. */
const FULL_ONLY = /^#ifdef (METALLIC_ROUGHNESS|AVERAGED|LAMPS|DEFERRED|PEELED|STORED)$/;

const TYPE = /void|bool|u?int|float|[biu]?vec\d|mat\d(?:x\d)?|u?sampler2D|struct|[A-Z][a-z]+/
  .source;
const DECLARED = new RegExp(`\\b(?:${TYPE}) (\\w+)|, (\\w+) =`, 'g');
const DECLARED_FUNCTION = new RegExp(`\\b(?:${TYPE}) (\\w+)\\(`, 'g');
const WORD = /\b[A-Za-z_]\w*/g;

/** @param {string} text @param {RegExp} pattern */
const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, a, b]) => a ?? b);

/** By frequency. Uniforms keep their names, which C asks for. @param {string} text All shaders. */
function shortNames(text) {
  const functions = new Set(namesIn(text, DECLARED_FUNCTION));
  const kept = new Set([
    ...['main', 'location'],
    ...namesIn(text, /uniform ([^;{]+)/g).flatMap((line) => line.match(WORD) ?? []),
    ...namesIn(text, /(\w+)\(/g).filter((name) => !functions.has(name) && /^[a-z]/.test(name)),
  ]);
  const counts = new Map();
  for (const word of text.match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  const letters = [...'cdefhjklmnouvABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const free = [...letters, ...letters.flatMap((a) => letters.map((b) => a + b))].filter(
    (name) => !counts.has(name) && name !== 'do',
  );
  const names = [...new Set([...namesIn(text, DECLARED), 'frame', 'material'])]
    .filter(
      (name) => name.length > 2 && !kept.has(name) && !/^([xyzw]+|[rgba]+|[stpq]+)$/.test(name),
    )
    .sort((a, b) => counts.get(b) - counts.get(a));
  return new Map(names.map((name, i) => [name, free[i]]));
}

/** @param {string[]} lines */
function withoutFullOnly(lines) {
  /** @type {('kept' | 'dropped' | 'instead')[]} The conditions that a line is within. */
  const open = [];
  return lines.filter((line) => {
    if (line.startsWith('#if')) open.push(FULL_ONLY.test(line) ? 'dropped' : 'kept');
    const isSettled = /^#(if|else|endif)/.test(line) && open.at(-1) !== 'kept';
    const stays = !isSettled && !open.includes('dropped');
    if (line === '#else' && open.at(-1) === 'dropped') open[open.length - 1] = 'instead';
    if (line === '#endif') open.pop();
    return stays;
  });
}

/** @param {string[]} lines @param {Map<string, string>} names */
function compact(lines, names) {
  const parts = lines.map((line) => {
    const renamed = line.replace(WORD, (word) => names.get(word) ?? word);
    if (line.startsWith('#')) return `\n${renamed}\n`;
    const tight = renamed.replace(/ *([^\w .]) */g, (spaced, sign, at) =>
      /^ ?[+-] [+-]/.test(renamed.slice(at)) ? spaced : sign,
    );
    return tight
      .replace(/\b0(\.\d)/g, '$1')
      .replace(/(\d\.)0\b/g, '$1')
      .replace(/\w$/, '$& ');
  });
  return JSON.stringify(`${parts.join('')}\n`.replaceAll('\n\n', '\n'));
}

const shaders = readdirSync(FOLDER).map((file) => ({
  name: `${parse(file).name.toUpperCase()}_GLSL`,
  lines: readFileSync(new URL(file, FOLDER), 'utf8')
    .split('\n')
    .map((line) => line.replace(/\/\/.*/, '').trim())
    .filter(Boolean),
}));
const names = shortNames(shaders.flatMap(({ lines }) => lines).join('\n'));
/** @param {(lines: string[]) => string[]} choose */
const defines = (choose) =>
  shaders.map(({ name, lines }) => `#define ${name} ${compact(choose(lines), names)}\n`).join('');

writeFileSync(
  process.argv[2],
  `#if PL_FULL\n${defines((lines) => lines)}#else\n${defines(withoutFullOnly)}#endif\n`,
);
