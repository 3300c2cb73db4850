// A double click or double tap on the model makes that point the one to orbit about.
import { watchTaps } from './picking.js';

/** @import { Moves } from './moves.js' */
/** @import { Picking } from './picking.js' */
/** @import { Workshop } from './types.js' */

/** How close in time and place the two must be. Touch screens send no `dblclick` to rely on. */
const [MOST_MS, MOST_PIXELS] = [450, 24];

/** @param {Workshop} workshop @param {Picking} picking @param {Moves} moves */
export function pivotOnDoubleTap({ host, shadow }, picking, moves) {
  /** @type {PointerEvent | null} */
  let first = null;
  watchTaps(shadow.surface, async (tap) => {
    const isSecond =
      first &&
      tap.timeStamp - first.timeStamp < MOST_MS &&
      Math.hypot(tap.x - first.x, tap.y - first.y) < MOST_PIXELS;
    first = isSecond || picking.tool ? null : tap;
    if (!isSecond || host.options.controls !== 'orbit') return;
    const hit = await picking.pick(tap.offsetX, tap.offsetY);
    if (hit) moves.pivotOn(hit.point);
  });
}
