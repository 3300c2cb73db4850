// A canvas, its WebGL2 context, and the instance of engine.wasm that draws with it.
import factory from '#wasm/engine';
import { PlinthError } from '../loader/errors.js';
import { WasmModule } from '../wasm/module.js';
import { ASSETS, compile } from './assets.js';

/** Lets other tasks run. Unlike a timer, it is not slowed in a hidden tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

export class Gpu {
  /** @type {Promise<void> | null} */
  #catchingUp = null;
  #wasm;

  /** @param {HTMLCanvasElement} canvas */
  static async create(canvas) {
    const compiling = compile(ASSETS.engine);
    // The engine antialiases in a target of its own.
    const gl = canvas.getContext('webgl2', {
      antialias: false,
      depth: false,
      powerPreference: 'high-performance',
    });
    if (!gl) {
      const message = 'This browser cannot show 3D models: WebGL2 is unavailable or turned off.';
      throw new PlinthError({ code: 'no-webgl2', message });
    }
    return new Gpu(gl, await WasmModule.create(factory, await compiling, { gl }));
  }

  /** @param {WebGL2RenderingContext} gl @param {WasmModule} wasm */
  constructor(gl, wasm) {
    this.gl = gl;
    this.#wasm = wasm;
    this.maxTextureSize = 0;
    this.open();
  }

  /** Sets the engine up in the context: at first, and after each restore. */
  open() {
    const { gl } = this;
    const names = gl.getExtension('WEBGL_debug_renderer_info');
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? this.maxTextureSize;
    this.call('open_context', {
      software: /swiftshader|llvmpipe|software|basic render/i.test(
        gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
      ),
      anisotropy: Boolean(gl.getExtension('EXT_texture_filter_anisotropic')),
      parallelCompile: Boolean(gl.getExtension('KHR_parallel_shader_compile')),
    });
  }

  /** @param {string} name @param {object} [request] */
  call(name, request) {
    return this.#wasm.call(name, request);
  }

  /** Resolves when the GPU has done all that the engine has marked. */
  catchUp() {
    const poll = async () => {
      do await (document.hidden ? nextTask() : new Promise((resolve) => setTimeout(resolve, 1)));
      while (this.call('poll_gpu').busy);
      this.#catchingUp = null;
    };
    return (this.#catchingUp ??= poll());
  }

  get isBehind() {
    return this.#catchingUp !== null;
  }
}
