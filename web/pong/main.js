// Pong's shell: gives pong.wasm a context, input and the time, and plays what it gives back.
import factory from '#wasm/pong';
import { KEYS } from '../element/keys.js';
import { find } from '../page/dom.js';
import { compile } from '../wasm/compile.js';
import { WasmModule } from '../wasm/module.js';
import { play } from './speaker.js';
import { describe, STATES } from './status.js';

const GAME_KEYS = [...KEYS, 'Enter', 'Escape'];
/** Lets the button's sound finish. */
const QUIT_MS = 200;

const canvas = /** @type {HTMLCanvasElement} */ (find('canvas'));
const switches = { KeyC: find('#computer'), KeyM: find('#mute'), KeyF: find('#full-screen') };
const isOn = (/** @type {HTMLElement} */ button) => button.ariaPressed === 'true';
const seconds = () => performance.now() / 1000;

/** @param {WasmModule} wasm */
function update(wasm) {
  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  const game = wasm.call('update_game', { time: seconds(), ...size });
  if (!isOn(switches.KeyM)) game.sounds?.forEach(play);
  const [status, text] = [find('#status'), describe(game)];
  if (status.textContent === text) return;
  status.textContent = text;
  if (STATES[game.state] === 'quitting') setTimeout(() => location.replace('index.html'), QUIT_MS);
}

/** @param {WasmModule} wasm */
function forwardInput(wasm) {
  const send = (/** @type {string} */ name, /** @type {object} */ request) => {
    wasm.call(name, { ...request, time: seconds() });
    update(wasm);
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const [code, down] = [event.code.replace('Numpad', ''), event.type === 'keydown'];
    if (down && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (down && !event.repeat) switches[/** @type {keyof typeof switches} */ (code)]?.click();
    if (GAME_KEYS.includes(code)) send('change_key', { key: GAME_KEYS.indexOf(code), down });
  };
  canvas.onkeydown = canvas.onkeyup = onKey;
  canvas.onblur = () => send('release_input', {});
  /** @param {string} name */
  const sendPointer = (name) => (/** @type {PointerEvent} */ event) => {
    if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
    send(name, { id: event.pointerId, x: event.offsetX, y: event.offsetY });
  };
  canvas.onpointerdown = sendPointer('press_pointer');
  canvas.onpointermove = sendPointer('move_pointer');
  canvas.onpointerup = canvas.onpointercancel = sendPointer('lift_pointer');
  canvas.focus();
}

/** @param {WasmModule} wasm */
function connectSwitches(wasm) {
  const { KeyC: computer, KeyM: mute, KeyF: fullScreen } = switches;
  const setUp = () =>
    wasm.call('set_up_game', { againstComputer: isOn(computer), seed: Math.random() * 1e9 });
  for (const button of [computer, mute])
    button.onclick = () => {
      button.ariaPressed = `${!isOn(button)}`;
      setUp();
      canvas.focus();
    };
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.onclick = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    canvas.focus();
  };
  document.onfullscreenchange = () => (fullScreen.ariaPressed = `${!!document.fullscreenElement}`);
  computer.ariaPressed = `${matchMedia('(pointer: coarse)').matches}`;
  setUp();
}

async function start() {
  const gl = canvas.getContext('webgl2', { depth: false });
  if (!gl) throw new Error('WebGL2 is unavailable or turned off.');
  const module = await compile(new URL('./pong.wasm', import.meta.url).href);
  const wasm = await WasmModule.create(factory, module);
  wasm.emscripten.gl = gl;
  wasm.call('open_context');
  canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  canvas.addEventListener('webglcontextrestored', () => wasm.call('open_context'));
  connectSwitches(wasm);
  forwardInput(wasm);

  const frame = () => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    update(wasm);
    wasm.call('draw_game', { width, height });
    requestAnimationFrame(frame);
  };
  frame();
}

start().catch(({ message }) => (find('#failure').textContent = `Pong cannot start: ${message}`));
