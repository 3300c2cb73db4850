// Functions that run in a page or worker before its own scripts, to watch or hinder the viewer.

export function removeWebGl() {
  HTMLCanvasElement.prototype.getContext = () => null;
}

/** Time is then whatever `clock` is set to, in milliseconds. */
export function stopClock() {
  window.clock = 10_000;
  performance.now = () => window.clock;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: performance.now });
}

/** Keeps `gpuObjects`, all that were made and not deleted, and `pictures`, the triangles of each. */
export function spyOnWebGl() {
  const gl = WebGL2RenderingContext.prototype;
  const watch = (name, note) => {
    const original = gl[name];
    gl[name] = function (...parameters) {
      const result = original.apply(this, parameters);
      note(result, ...parameters);
      return result;
    };
  };
  const [gpuObjects, pictures] = [new Set(), []];
  Object.assign(window, { gpuObjects, pictures });
  for (const name of Object.getOwnPropertyNames(gl)) {
    if (/^create|^fenceSync$/.test(name)) watch(name, (made) => gpuObjects.add(made));
    if (/^delete/.test(name)) watch(name, (_, deleted) => gpuObjects.delete(deleted));
  }
  watch('clear', () => pictures.push(0));
  watch('drawElements', (_, mode, indices) => {
    if (mode === gl.TRIANGLES) pictures[pictures.length - 1] += indices / 3;
  });
}

/** Defines `wasmBytes()`, the size of all WebAssembly memory in this thread. */
export function spyOnWasm() {
  const memories = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...parameters) => {
    const instance = await instantiate(...parameters);
    memories.push(...Object.values(instance.exports).filter((each) => each.buffer));
    return instance;
  };
  self.wasmBytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
}
