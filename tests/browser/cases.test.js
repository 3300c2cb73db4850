// Each folder of tests/cases holds one quirk, and a case.json that says what must come of it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { facing } from '../support/browser-models.js';
import { assertColor } from '../support/browser-pictures.js';
import { assertClose, length, subtract } from '../support/browser-vectors.js';
import { shareViewer, useBrowser } from '../support/browser.js';

const CASES = fileURLToPath(new URL('../cases', import.meta.url));
/** Loose enough for JPEG, and for blending in either colour space. */
const COLOR_LEVELS = 40;
const DIMMEST_LIT_LEVEL = 110;

let viewer;
shareViewer(useBrowser(), { display: 'unlit', background: '#606060' }, (it) => (viewer = it));

/** An expectation is a pattern, or true for any message. */
const patternOf = (wanted) => new RegExp(wanted === true ? '.' : wanted, 'i');
const namesOf = (paths) => paths.map((path) => path.split(/[\\/]/).pop().toLowerCase()).sort();
const sizeOf = ({ bounds: [low, high] }) => length(subtract(high, low));

async function checkReport(report, expect) {
  for (const count of ['triangles', 'lines', 'points'])
    if (count in expect) assert.equal(report[count], expect[count], count);
  if (expect.bounds) assertClose(report.bounds, expect.bounds, 0.002 * sizeOf(expect));
  if (expect.missing) assert.deepEqual(namesOf(report.missing), namesOf(expect.missing));
  if (expect.warns)
    assert.match(report.warnings.map(({ message }) => message).join('\n'), patternOf(expect.warns));
  if ('area' in expect) {
    const { area } = await viewer.run((element) => element.inspect());
    assertClose(area, expect.area, 0.002 * expect.area);
  }
}

async function checkPixels(report, { pixels = [], lit }) {
  const colorAt = async (target) => {
    await viewer.setCamera(facing({ target, span: sizeOf(report) / 16 }));
    return (await viewer.screenshot({ width: 25, height: 25 })).center;
  };
  for (const { at, rgb } of pixels)
    assertColor(await colorAt(at), rgb, COLOR_LEVELS, `the colour at ${at}`);
  if (!lit) return;
  await viewer.set({ display: 'shaded' });
  for (const { at, rgb } of pixels) {
    const level = (await colorAt(at))[rgb.indexOf(255)];
    assert.ok(level >= DIMMEST_LIT_LEVEL, `${at} is lit only to ${level}`);
  }
}

for (const name of readdirSync(CASES)) {
  const read = (path) => readFileSync(join(CASES, name, path));
  const { open, options = {}, expect } = JSON.parse(read('case.json'));

  test(name, async () => {
    await viewer.set(options);
    const loading = viewer.load(Object.fromEntries(open.map((path) => [path, read(path)])));
    if (expect.refused) return assert.rejects(loading, { message: patternOf(expect.refused) });
    const report = await loading;
    await checkReport(report, expect);
    await checkPixels(report, expect);
  });
}
