/** A viewer of the site under test that fills `stage`, ready and idle. @param {HTMLElement} stage */
export async function createViewer(stage) {
  await import(new URL('/site/plinth-viewer.js', location.href).href);
  /** @type {any} The site is built apart from this package, and so are its types. */
  const viewer = document.createElement('plinth-viewer');
  viewer.style.cssText = 'display: block; width: 100%; height: 100%; max-height: none';
  stage.append(viewer);
  await viewer.ready;
  await viewer.rendered();
  return viewer;
}
