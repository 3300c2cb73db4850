// Runs the examples of docs/api.md. A comment after a console.log is what it must print.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { OPTIONS } from '../../web/element/options.js';
import { openHost } from '../support/browser-host.js';
import { png } from '../support/browser-images.js';
import { pane } from '../support/browser-models.js';
import { GREEN } from '../support/browser-pictures.js';
import { useBrowser } from '../support/browser.js';

const session = useBrowser();
const MANUAL = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8');

const examplesIn = (language) =>
  [...MANUAL.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);

/** Runs in the page, and gives the lines that `code` logs. */
async function runExample(viewer, code) {
  const lines = [];
  const console = { log: (...values) => lines.push(values.join(' ')) };
  const AsyncFunction = (async () => {}).constructor;
  await new AsyncFunction('viewer', 'console', code)(viewer, console);
  return [...lines];
}

test('the examples print what the manual says, and it names every option and member', async () => {
  const house = pane({ center: [0, 0, 1], side: 3 }) + pane({ center: [0, 0, -1], side: 3 });
  session.server.put({ 'house.obj': house, 'house.png': png(() => GREEN, 4) });
  const [markup] = examplesIn('html');
  const viewer = await openHost(session, markup.replace('plinth-viewer.js', 'site/$&'));
  await viewer.until((element) => element.report);
  await viewer.page.getByRole('button', { name: 'Front door' }).waitFor();

  assert.ok(examplesIn('js').length);
  for (const code of examplesIn('js')) {
    const printed = [...code.matchAll(/console\.log.* \/\/ (.*)/g)].map(([, line]) => line);
    assert.deepEqual(await viewer.run(runExample, code), printed, code);
  }

  const members = await viewer.run((it) => Object.getOwnPropertyNames(it.constructor.prototype));
  for (const name of [...Object.keys(OPTIONS), ...members])
    if (!/^constructor$|Callback$/.test(name)) assert.match(MANUAL, new RegExp(`\\| \`${name}\\b`));
});
