// Forwards mouse, touch and keys to the engine's input state.

/** @import { Options } from './options.js' */
/**
 * @typedef {object} InputSink
 * @property {(name: string, request: object) => void} send
 * @property {() => Options['controls']} controls
 * @property {() => void} frame
 * @property {(factor: number) => void} changeSpeed
 */

/** By physical position, in the order of pl_key in src/scene/input.h. */
const KEYS = [
  'KeyW',
  'KeyS',
  'KeyA',
  'KeyD',
  'Space',
  'Shift',
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
];
const SPEED_STEP = 1.5;
/** By WheelEvent.deltaMode: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 33, 500];
/** A pinch on a touchpad comes as small wheel turns with Ctrl. */
const PINCH_GAIN = 5;

/** @param {HTMLElement} host @param {HTMLCanvasElement} canvas @param {InputSink} sink */
function forwardPointers(host, canvas, { send, controls }) {
  const isLocked = () =>
    /** @type {ShadowRoot} */ (canvas.getRootNode()).pointerLockElement === canvas;
  const place = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });

  canvas.addEventListener('pointerdown', (event) => {
    if (controls() === 'none' || isLocked()) return;
    host.focus({ preventScroll: true });
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    send('press_pointer', {
      id: event.pointerId,
      button: event.button,
      ctrl: event.ctrlKey || event.metaKey,
      ...place(event),
    });
  });
  canvas.addEventListener('pointermove', (event) => {
    if (isLocked()) send('move_locked_pointer', { x: event.movementX, y: event.movementY });
    else if (event.buttons) send('move_pointer', { id: event.pointerId, ...place(event) });
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel', 'lostpointercapture']))
    canvas.addEventListener(type, (event) => send('lift_pointer', { id: event.pointerId }));
  canvas.addEventListener('click', async (event) => {
    if (controls() !== 'fps' || /** @type {PointerEvent} */ (event).pointerType === 'touch') return;
    // Where the lock is refused, as just after Esc, dragging still looks round.
    await canvas.requestPointerLock?.()?.catch(() => {});
  });
  // The middle button would start the browser's own scrolling, and the right one its menu.
  canvas.addEventListener(
    'mousedown',
    (event) => controls() !== 'none' && event.button === 1 && event.preventDefault(),
  );
  canvas.addEventListener(
    'contextmenu',
    (event) => controls() !== 'none' && event.preventDefault(),
  );
  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (controls() === 'none') return;
    event.preventDefault();
    const gain = event.ctrlKey && Math.abs(event.deltaY) < 50 ? PINCH_GAIN : 1;
    const at = isLocked()
      ? { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 }
      : place(event);
    send('turn_wheel', { pixels: event.deltaY * WHEEL_PIXELS[event.deltaMode] * gain, ...at });
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}

/** @param {HTMLElement} host @param {InputSink} sink */
function forwardKeys(host, { send, controls, frame, changeSpeed }) {
  /** @type {Record<string, () => void>} */
  const commands = {
    KeyF: frame,
    Minus: () => changeSpeed(1 / SPEED_STEP),
    Equal: () => changeSpeed(SPEED_STEP),
  };
  const keyOf = (/** @type {KeyboardEvent} */ event) =>
    KEYS.indexOf(event.code.replace(/^Shift.*/, 'Shift'));
  const release = () => send('release_input', { time: performance.now() / 1000 });

  host.addEventListener('keydown', (event) => {
    // macOS reports no release for a key that is let go while Command is down.
    if (event.ctrlKey || event.metaKey || event.altKey) return event.metaKey && release();
    const key = keyOf(event);
    if (controls() === 'none' || event.target !== host || (key < 0 && !commands[event.code]))
      return;
    event.preventDefault();
    if (key < 0) commands[event.code]();
    else send('change_key', { key, down: true, time: event.timeStamp / 1000 });
  });
  host.addEventListener('keyup', (event) => {
    if (keyOf(event) >= 0)
      send('change_key', { key: keyOf(event), down: false, time: event.timeStamp / 1000 });
  });
  host.addEventListener('blur', release);
  return release;
}

/**
 * @param {HTMLElement} host
 * @param {HTMLCanvasElement} canvas
 * @param {InputSink} sink
 * @returns {() => void} Lets go of all keys and pointers.
 */
export function forwardInput(host, canvas, sink) {
  forwardPointers(host, canvas, sink);
  return forwardKeys(host, sink);
}
