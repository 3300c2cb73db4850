// Forwards mouse, touch and keys to the engine's input state.
import { KEYS } from './keys.js';
import { OPTIONS } from './options.js';

/** @import { Options } from './options.js' */
/** @import { PlinthViewer } from './plinth-viewer.js' */
/** @import { Shadow } from './shadow.js' */
/** @import { Viewport } from './viewport.js' */
/** @typedef {(options: Partial<Options>) => void} Choose */

const SPEED_STEP = 1.5;
/** By WheelEvent.deltaMode: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 33, 500];
/** A pinch on a touchpad comes as small wheel turns with Ctrl. */
const PINCH_GAIN = 5;
/** As pixels of the wheel. */
const KEY_ZOOM = 120;
/** A swipe has a direction once it is this long, in pixels. */
const SWIPE_SLOP = 8;

/** @param {HTMLElement} surface */
const middleOf = (surface) => ({ x: surface.clientWidth / 2, y: surface.clientHeight / 2 });

/** @param {PlinthViewer} host @param {Shadow} shadow @param {Viewport} viewport */
function forwardPointers(host, shadow, viewport) {
  const { surface } = shadow;
  const send = viewport.send.bind(viewport);
  const controls = () => host.options.controls;
  // Whether the wheel and vertical swipes are ours, or the page's.
  const isActive = () => host.options.active || host.matches(':focus-within, :fullscreen');
  const hint = (/** @type {string} */ text) => host.report && shadow.showHint(text);
  const isLocked = () => host.shadowRoot?.pointerLockElement === surface;
  const place = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
  const activate = () => host.focus({ preventScroll: true });
  /** @type {PointerEvent | null} The start of a touch that may yet scroll the page. */
  let undecided = null;
  /** @type {Set<number>} The engine hears of no others, which would wake a parked viewer. */
  const pressed = new Set();

  const press = (/** @type {PointerEvent} */ event) => {
    undecided = null;
    activate();
    pressed.add(event.pointerId);
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
    send('press_pointer', {
      id: event.pointerId,
      button: event.button,
      ctrl: event.ctrlKey || event.metaKey,
      ...place(event),
    });
  };
  surface.addEventListener('pointerdown', (event) => {
    if (controls() === 'none' || isLocked()) return;
    if (event.pointerType === 'mouse' || isActive()) press(event);
    else undecided = event.isPrimary ? event : null;
  });
  surface.addEventListener('pointermove', (event) => {
    if (undecided) {
      const [across, down] = [event.x - undecided.x, event.y - undecided.y].map(Math.abs);
      if (across > Math.max(down, SWIPE_SLOP)) press(undecided);
    }
    if (isLocked()) send('move_locked_pointer', { x: event.movementX, y: event.movementY });
    else if (pressed.has(event.pointerId))
      send('move_pointer', { id: event.pointerId, ...place(event) });
  });
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel', 'lostpointercapture'])) {
    surface.addEventListener(type, (event) => {
      if (undecided && type === 'pointercancel') hint('Tap to explore in 3D');
      undecided = null;
      if (pressed.delete(event.pointerId)) send('lift_pointer', { id: event.pointerId });
    });
  }
  surface.addEventListener('click', async (event) => {
    if (controls() !== 'none') activate();
    if (!/fps|walk/.test(controls()) || /** @type {PointerEvent} */ (event).pointerType === 'touch')
      return;
    // Where the lock is refused, as just after Esc, dragging still looks round.
    await surface.requestPointerLock?.()?.catch(() => {});
  });
  // The middle button would start the browser's own scrolling, and the right one its menu.
  surface.addEventListener(
    'mousedown',
    (event) => controls() !== 'none' && event.button === 1 && event.preventDefault(),
  );
  surface.addEventListener(
    'contextmenu',
    (event) => controls() !== 'none' && event.preventDefault(),
  );
  const onWheel = (/** @type {WheelEvent} */ event) => {
    if (controls() === 'none') return;
    if (!isActive()) return hint('Click to explore in 3D');
    event.preventDefault();
    const gain = event.ctrlKey && Math.abs(event.deltaY) < 50 ? PINCH_GAIN : 1;
    const at = isLocked() ? middleOf(surface) : place(event);
    send('turn_wheel', { pixels: event.deltaY * WHEEL_PIXELS[event.deltaMode] * gain, ...at });
  };
  surface.addEventListener('wheel', onWheel, { passive: false });
}

/** @param {PlinthViewer} host @param {HTMLElement} surface @param {Viewport} viewport @param {Choose} choose */
function forwardKeys(host, surface, viewport, choose) {
  const send = viewport.send.bind(viewport);
  const release = () => viewport.releaseInput();
  const changeSpeed = (/** @type {number} */ factor) => {
    const [least, most] = OPTIONS.speed.range ?? [0, 0];
    choose({ speed: Math.min(Math.max(host.options.speed * factor, least), most) });
  };
  const zoom = (/** @type {number} */ pixels) => () =>
    send('turn_wheel', { pixels, ...middleOf(surface) });
  /** @type {Record<string, () => void>} */
  const commands = {
    KeyF: () => host.frame({ eased: true }),
    Home: () => host.resetView({ eased: true }),
    PageUp: zoom(-KEY_ZOOM),
    PageDown: zoom(KEY_ZOOM),
    NumpadAdd: zoom(-KEY_ZOOM),
    NumpadSubtract: zoom(KEY_ZOOM),
    Minus: () => changeSpeed(1 / SPEED_STEP),
    Equal: () => changeSpeed(SPEED_STEP),
  };
  const keyOf = (/** @type {KeyboardEvent} */ event) =>
    KEYS.indexOf(event.code.replace(/^Shift.*/, 'Shift'));
  /** @type {(() => void) | null} Shift flies down, but not if it turns out to be for Shift+Tab. */
  let undoShift = null;

  host.addEventListener('keydown', (event) => {
    if (event.key === 'Tab' && event.shiftKey) undoShift?.();
    if (!event.repeat) undoShift = event.key === 'Shift' ? viewport.bookmark() : null;
    // macOS reports no release for a key that is let go while Command is down.
    if (event.ctrlKey || event.metaKey || event.altKey) return event.metaKey && release();
    const key = keyOf(event);
    // Not the keys of a hotspot or a toolbar button.
    const isOurs = host.options.controls !== 'none' && event.composedPath()[0] === host;
    if (!isOurs || (key < 0 && !commands[event.code])) return;
    event.preventDefault();
    if (key < 0) commands[event.code]();
    else send('change_key', { key, down: true, time: event.timeStamp / 1000 });
  });
  host.addEventListener('keyup', (event) => {
    if (keyOf(event) >= 0)
      send('change_key', { key: keyOf(event), down: false, time: event.timeStamp / 1000 });
  });
  host.addEventListener('focusout', release);
}

/** @param {PlinthViewer} host @param {Shadow} shadow @param {Viewport} viewport @param {Choose} choose */
export function forwardInput(host, shadow, viewport, choose) {
  forwardPointers(host, shadow, viewport);
  forwardKeys(host, shadow.surface, viewport, choose);
}
