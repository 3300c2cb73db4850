// Times every feature on one model through the page, the element, the iframe and the command.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EXPORT_FORMATS } from '../../web/loader/export-formats.js';
import { BROWSER_FLAGS } from './browser.js';

/** @import { Timings } from './page/interfaces.js' */
/** @import { Lab } from './scenarios/lab.js' */

const BARE_PAGE = '/viewer/interfaces';
const PAGES = { page: '/site/index.html', element: BARE_PAGE, iframe: BARE_PAGE };

/** @param {Lab} lab @param {string} face @param {string} path @param {string[]} files @returns {Promise<Timings>} */
const inBrowser = (lab, face, path, files) =>
  lab.inFreshPage(async (page) => {
    await page.goto(lab.origin + path);
    const input = await page.evaluateHandle(() =>
      Object.assign(document.createElement('input'), { type: 'file', multiple: true }),
    );
    await input.setInputFiles(files);
    return input.evaluate(
      async ({ files }, [url, face]) => (await import(url)).timeFeatures(face, files),
      ['/pages/interfaces.js', face],
    );
  });

/** Each figure includes starting Node and the browser. @param {string} command @param {string} model @returns {Timings} */
function byCommand(command, model) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'plinth-bench-'));
  const env = { ...process.env, CHROMIUM_FLAGS: BROWSER_FLAGS.join(' ') };
  const time = (/** @type {string[]} */ ...words) => {
    const start = performance.now();
    execFileSync(process.execPath, [command, ...words], { env, stdio: 'pipe' });
    return { milliseconds: performance.now() - start };
  };
  const into = (/** @type {string} */ ending) => ['-o', join(folder.path, `out${ending}`)];
  return {
    load: time('check', model),
    screenshot: time('render', model, '--size=1920x1080', ...into('.png')),
    ...Object.fromEntries(
      Object.entries(EXPORT_FORMATS).map(([format, { ending }]) => [
        `export: ${format}`,
        time('convert', model, ...into(ending)),
      ]),
    ),
  };
}

/** @param {Lab} lab @param {string} command The path of plinth.js. @param {string[]} files */
export async function timeInterfaces(lab, command, files) {
  /** @type {Record<string, Timings>} */
  const faces = {};
  for (const [face, path] of Object.entries(PAGES))
    faces[face] = await inBrowser(lab, face, path, files);
  return { ...faces, command: byCommand(command, files[0]) };
}
