// Reaches the viewer's WebGL context without the viewer's help, so that all are timed alike.

/** @type {Set<WebGL2RenderingContext>} */
const contexts = new Set();
const pixel = new Uint8Array(4);

/** Call this before the viewer starts. */
export function watchContexts() {
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    prototype.getContext = new Proxy(prototype.getContext, {
      apply(getContext, canvas, parameters) {
        const context = Reflect.apply(getContext, canvas, parameters);
        if (context instanceof WebGL2RenderingContext) contexts.add(context);
        return context;
      },
    });
  }
}

/** The widest live context: some viewers also make small ones to probe the driver. */
function viewerContext() {
  const [widest] = [...contexts]
    .filter((gl) => !gl.isContextLost())
    .sort((a, b) => b.drawingBufferWidth - a.drawingBufferWidth);
  if (!widest) throw new Error('no live WebGL2 context');
  return widest;
}

/** Returns once the GPU has drawn all that was submitted. */
export function waitForGpu() {
  const gl = viewerContext();
  const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
}

/** @returns {string} */
export function rendererName() {
  const gl = viewerContext();
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  return gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}
