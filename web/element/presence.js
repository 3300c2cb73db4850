// Watches what happens round an element while it is in a page.

/**
 * @typedef {object} PresenceListener
 * @property {() => void} onNear It is about to be scrolled into view.
 * @property {(isOnScreen: boolean) => void} onScreen
 * @property {() => void} onLooks Its size, the pixel ratio or a preference has changed.
 * @property {() => void} onAway The window has lost the user, whose keys will not be heard.
 */

export const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * @param {HTMLElement} host
 * @param {PresenceListener} listener
 * @returns {() => void} Stops watching.
 */
export function watchPresence(host, { onNear, onScreen, onLooks, onAway }) {
  /** @param {(isIn: boolean) => unknown} tell @param {string} [rootMargin] */
  const intersections = (tell, rootMargin) =>
    new IntersectionObserver((all) => tell(all[all.length - 1].isIntersecting), { rootMargin });
  const observers = [
    new ResizeObserver(onLooks),
    intersections(onScreen),
    intersections((isNear) => isNear && onNear(), '300px'),
  ];
  for (const observer of observers) observer.observe(host);

  const controller = new AbortController();
  const { signal } = controller;
  const watchPixelRatio = () => {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', watchPixelRatio, { signal, once: true });
    onLooks();
  };
  watchPixelRatio();
  for (const query of [matchMedia('(prefers-color-scheme: dark)'), REDUCED_MOTION])
    query.addEventListener('change', onLooks, { signal });
  addEventListener('blur', onAway, { signal });
  document.addEventListener('visibilitychange', onAway, { signal });

  return () => {
    controller.abort();
    for (const observer of observers) observer.disconnect();
    onScreen(false);
    onAway();
  };
}
