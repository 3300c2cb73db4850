// From navigation to a drawn model, with nothing cached: the embed beside a minimal three.js page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

/** @import { Lab, Row } from './lab.js' */

/** Runs in the page before its scripts. Both viewers send a `load` with a detail once they drew. */
function timeFirstModel() {
  const drawn = new Promise((resolve) => {
    /** @param {Event} event */
    const onLoad = (event) => {
      if (!(event instanceof CustomEvent)) return;
      const root = document.querySelector('plinth-viewer')?.shadowRoot ?? document;
      const gl = root.querySelector('canvas')?.getContext('webgl2');
      gl?.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now());
    };
    addEventListener('load', onLoad);
    document.addEventListener('load', onLoad, { capture: true });
  });
  Object.assign(window, { drawn });
}

/** @param {Lab} lab @param {string} path Of a page that takes `#model=`. */
function visit(lab, path) {
  return lab.inFreshPage(async (page) => {
    /** @type {Set<string>} */
    const fetched = new Set();
    page.context().on('request', (request) => fetched.add(new URL(request.url()).pathname));
    await page.addInitScript(timeFirstModel);
    await page.goto(`${lab.origin}${path}#model=/models/scan-20k/model.obj`);
    const milliseconds = Number(await page.evaluate('window.drawn'));
    await page.waitForTimeout(1000); // What it fetches at rest counts too.
    const sizes = [...fetched].map((url) => {
      const [, mount, ...rest] = url.split('/');
      const folder = { site: lab.folders.site, pages: lab.folders.pages }[mount];
      return folder ? gzipSync(readFileSync(join(folder, ...rest)), { level: 9 }).length : 0;
    });
    return { milliseconds, kilobytes: sizes.reduce((sum, size) => sum + size) / 1000 };
  });
}

/** @param {Lab} lab @returns {Promise<Row[]>} */
export async function startup(lab) {
  await lab.model('scan-20k');
  const [ours, theirs] = [
    await visit(lab, '/site/embed.html'),
    await visit(lab, '/viewer/three-minimal'),
  ];
  return [
    {
      figure: 'Navigation to 20 k triangles drawn, ms',
      plinth: ours.milliseconds,
      three: theirs.milliseconds,
    },
    { figure: 'Fetched for that, gzipped KB', plinth: ours.kilobytes, three: theirs.kilobytes },
  ];
}
