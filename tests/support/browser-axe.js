import assert from 'node:assert/strict';
import axe from 'axe-core';

/** Fails on any violation of axe's rules, best practices included. Takes a page or a frame. */
export async function assertAccessible(page, state) {
  await page.evaluate(`void (window.axe ?? (() => { ${axe.source} })())`);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], state);
}
