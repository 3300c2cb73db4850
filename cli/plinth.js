#!/usr/bin/env node
// The `plinth` command. docs/cli.md describes it.
import manifest from '../package.json' with { type: 'json' };
import { parseArguments } from './arguments.js';
import { check } from './commands/check.js';
import { convert } from './commands/convert.js';
import { render } from './commands/render.js';
import { view } from './commands/view.js';
import { Failure, UsageError } from './failure.js';
import { commandHelp, overview } from './help.js';
import { printable } from './terminal.js';

/** @type {Record<string, import('./arguments.js').Command>} */
const COMMANDS = { view, render, check, convert };

/** @param {string[]} words */
async function main([name, ...words]) {
  if (['--help', '-h', 'help'].includes(name)) return console.log(overview(COMMANDS));
  if (name === '--version') return console.log(manifest.version);
  if (!Object.hasOwn(COMMANDS, name)) {
    console.error(`${overview(COMMANDS)}\n`);
    throw new UsageError(name ? `There is no command "${name}".` : 'Name a command.');
  }
  const command = COMMANDS[name];
  const request = parseArguments(command, words);
  if (request.switches.has('help')) console.log(commandHelp(name, command));
  else await command.run(request);
}

main(process.argv.slice(2)).catch((error) => {
  // A system call's message, such as for a full disk, says enough.
  if (!(error instanceof Failure || error.syscall)) throw error;
  console.error(`error: ${printable(error.message)}`);
  process.exitCode = error.exitCode ?? 1;
});
