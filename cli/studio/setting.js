// The flags of the commands that use the studio.
import { parseWholeNumber } from '../arguments.js';
import { UsageError } from '../failure.js';

/** @import { Flag, Request } from '../arguments.js' */
/** @import { Setting } from './types.js' */

const LONGEST_SIDE = 16384;
const SECONDS_A_DAY = 86400;

/** @type {Flag} */
export const TIMEOUT_FLAG = {
  value: 'SECONDS',
  initial: '300',
  help: 'How long one model may take',
};

/** @param {string} size The default. @returns {Record<string, Flag>} */
export const pictureFlags = (size) => ({
  size: { value: 'WxH', initial: size, help: "The picture's size in pixels" },
  timeout: TIMEOUT_FLAG,
});

/** @param {Request} request @returns {Setting} */
export function settingOf({ values, options, camera }) {
  const sides = (values.size ?? '1x1').split(/x/i);
  if (sides.length !== 2) throw new UsageError(`--size is like 800x600, not "${values.size}".`);
  const [width, height] = sides.map((side) =>
    parseWholeNumber('Each side of --size', side, 1, LONGEST_SIDE),
  );
  const timeoutSeconds = parseWholeNumber('--timeout', values.timeout, 1, SECONDS_A_DAY);
  return { size: { width, height }, options, camera, timeoutSeconds };
}
