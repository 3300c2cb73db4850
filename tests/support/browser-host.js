// Pages of someone else's that hold viewers.

/** `style` is the page's own; the other settings are those of `session.open`. */
export function openHost(session, body, { style = '', ...settings } = {}) {
  session.server.put({
    'host.html': `<!doctype html>
      <html lang="en"><title>Host</title><link rel="icon" href="data:,">
      <style>body { margin: 0 } ${style}</style>
      <script type="module" src="site/plinth-viewer.js"></script>${body}`,
  });
  return session.open(session.server.url('host.html'), settings);
}

/** Lets the page go through some frames. */
export const passFrames = (viewer, count = 5) =>
  viewer.run(async (_, count) => {
    while (count--) await new Promise(requestAnimationFrame);
  }, count);
