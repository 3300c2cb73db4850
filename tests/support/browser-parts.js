// Models of many parts.
import { pane } from './browser-models.js';

/** The middles of the quarters of a pane, in the order of `QUARTERS`. */
export const QUARTER_CENTERS = [
  [-0.5, 0.5, 0],
  [0.5, 0.5, 0],
  [-0.5, -0.5, 0],
  [0.5, -0.5, 0],
];

/** OBJ text for a pane cut into `count`² tiles, each an object, in rows from the top left. */
export function tiles(count, settingsOf = () => ({})) {
  const along = (step) => (2 * step + 1) / count - 1;
  return Array.from({ length: count * count }, (_, i) => {
    const center = [along(i % count), -along(Math.floor(i / count)), 0];
    return `o tile ${i}\n${pane({ center, side: 2 / count, hasUvs: false, ...settingsOf(i) })}`;
  }).join('');
}

/** Calls one of the element's methods. A refusal comes back as its code. */
export const caller =
  (getViewer) =>
  (method, ...parameters) =>
    getViewer().run(
      (element, [method, parameters]) => element[method](...parameters).catch(({ code }) => code),
      [method, parameters],
    );
