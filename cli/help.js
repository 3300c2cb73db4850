import { VIEWER_FLAGS } from './arguments.js';

/** @import { Command, Flag } from './arguments.js' */

/** @param {string[][]} rows */
function twoColumns(rows) {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

/** @param {Record<string, Flag>} flags */
const listFlags = (flags) =>
  twoColumns(
    Object.entries(flags).map(([name, { short, value, help, initial }]) => [
      [short && `-${short},`, `--${name}`, value].filter(Boolean).join(' '),
      initial ? `${help} (default: ${initial})` : help,
    ]),
  );

/** @param {Record<string, Command>} commands */
export const overview = (commands) => `Usage: plinth COMMAND [--help]

${twoColumns(Object.entries(commands).map(([name, { usage, summary }]) => [`${name} ${usage}`, summary]))}`;

/** @param {string} name @param {Command} command */
export const commandHelp = (name, { usage, summary, flags }) => `Usage: plinth ${name} ${usage}

${summary}.

${listFlags(flags)}

Viewer options:
${listFlags(VIEWER_FLAGS)}`;
