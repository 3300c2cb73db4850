// Reads a command line: the command's own flags, and one flag for each of the viewer's options.
import { parseArgs } from 'node:util';
import { attributeOf, OPTIONS, parseOption } from '../web/element/options.js';
import { parseLink } from '../web/page/link.js';
import { UsageError } from './failure.js';

/** @import { Option, Options } from '../web/element/options.js' */
/** @typedef {{ help: string, value?: string, short?: string, initial?: string }} Flag A switch has no `value`. */
/**
 * @typedef {object} Command
 * @property {string} summary
 * @property {string} usage
 * @property {Record<string, Flag>} flags
 * @property {(request: Request) => Promise<void>} run
 */
/**
 * @typedef {object} Request
 * @property {string[]} paths
 * @property {Set<string>} switches
 * @property {Record<string, string>} values Of the other flags, where given or defaulted.
 * @property {Partial<Options>} options For the viewer.
 * @property {ReturnType<typeof parseLink>['camera']} camera
 */

/** @param {Option} option */
function placeholderOf({ initial, values, range }) {
  if (typeof initial === 'boolean') return '[true|false]';
  return values?.join('|') ?? range?.join('..') ?? 'TEXT';
}

/** @type {Record<string, Flag>} */
export const VIEWER_FLAGS = {
  camera: { value: 'NUMBERS', help: 'Eye, target, up and field of view: ten numbers with commas' },
  ...Object.fromEntries(
    Object.entries(OPTIONS).map(([name, option]) => [
      attributeOf(name),
      { value: placeholderOf(option), help: `${option.help} (default: ${option.initial})` },
    ]),
  ),
};

/**
 * Joins each viewer flag to its value, which may be a negative number or, for "true", left out.
 * @param {string[]} words
 */
function joinViewerValues(words) {
  const rest = [...words];
  const joined = [];
  while (rest.length && rest[0] !== '--') {
    const word = /** @type {string} */ (rest.shift());
    const [name, option] =
      Object.entries(OPTIONS).find(([name]) => attributeOf(word) === `--${attributeOf(name)}`) ??
      [];
    const flag = name ? `--${attributeOf(name)}` : word;
    const isBare = typeof option?.initial === 'boolean' && !/^(true|false|1|0)$/.test(rest[0]);
    if (isBare) joined.push(`${flag}=true`);
    else if ((option || flag === '--camera') && rest.length) joined.push(`${flag}=${rest.shift()}`);
    else joined.push(word);
  }
  return [...joined, ...rest];
}

/** @param {Record<string, string>} values */
function viewerOptionsAmong(values) {
  return Object.fromEntries(
    Object.entries(OPTIONS).flatMap(([name, { initial, accepts }]) => {
      const text = values[attributeOf(name)];
      // Free text, such as a CSS colour, is for the browser to judge.
      const isFree = accepts && typeof initial === 'string';
      return text === undefined ? [] : [[name, isFree ? text : parseOption(name, text)]];
    }),
  );
}

/** @param {string | undefined} text */
function parseCamera(text) {
  if (text === undefined) return {};
  const { camera, faults } = parseLink(`camera=${encodeURIComponent(text)}`);
  if (faults.length) throw new UsageError(faults[0]);
  return camera;
}

/** @param {Flag} flag @returns {{ type: 'string' | 'boolean', short?: string }} */
const describeFlag = ({ value, short }) => ({
  type: value ? 'string' : 'boolean',
  ...(short && { short }),
});

/** @param {Command} command @param {string[]} words @returns {Request} */
export function parseArguments(command, words) {
  /** @type {[string, Flag][]} */
  const flags = Object.entries({
    ...VIEWER_FLAGS,
    ...command.flags,
    help: { help: '', short: 'h' },
  });
  try {
    const { values: given, positionals: paths } = parseArgs({
      args: joinViewerValues(words),
      options: Object.fromEntries(flags.map(([name, flag]) => [name, describeFlag(flag)])),
      allowPositionals: true,
    });
    /** @type {Request['values']} */
    const values = {};
    const switches = new Set();
    for (const [name, { initial }] of flags) {
      const value = given[name] ?? initial;
      if (typeof value === 'string') values[name] = value;
      else if (value) switches.add(name);
    }
    const [options, camera] = [viewerOptionsAmong(values), parseCamera(values.camera)];
    return { paths, switches, values, options, camera };
  } catch (/** @type {any} */ error) {
    // Node's later sentences are about its own syntax.
    throw new UsageError(`${error.message.split(/\.\s|\.$/)[0]}. See --help.`);
  }
}

/** @param {string} flag @param {string} text @param {number} least @param {number} most */
export function parseWholeNumber(flag, text, least, most) {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new UsageError(`${flag} must be a whole number from ${least} to ${most}, not "${text}".`);
}
