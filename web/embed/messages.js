// The frame's end of the postMessage protocol. All that the parent learns passes through here.
import { badArgument } from '../element/options.js';
import { onDetail } from '../page/dom.js';
import { NO_ORIGIN } from './access.js';
import { methodsOf, STEERING } from './methods.js';

/** @import { PlinthViewer } from '../element/plinth-viewer.js' */
/** @import { Exhibit } from './exhibit.js' */

const EVENTS = [
  'progress',
  'load',
  'error',
  'camera-change',
  'export',
  'pick',
  'measurements-change',
  'sections-change',
  'parts-change',
  'objects-change',
  'lights-change',
  'grid-change',
  'options-change',
];

const FORBIDDEN = {
  code: 'forbidden',
  message: 'This page may read only its own model.',
};

/** An error's own fields would not survive the crossing. @param {any} error */
const describe = ({ code, name, message }) => ({
  code: typeof code === 'string' ? code : name,
  message,
});

/** Until the parent speaks. A wrong guess is safe: the browser delivers only to that origin. */
const guessParentOrigin = () =>
  location.ancestorOrigins?.[0] ??
  (document.referrer ? new URL(document.referrer).origin : NO_ORIGIN);

/** @param {PlinthViewer} viewer @param {Exhibit} exhibit */
export function answerParent(viewer, exhibit) {
  const methods = methodsOf(viewer, exhibit);
  /** @type {Set<() => void>} For each call under way, what ends it with nothing told. */
  const refusals = new Set();
  let parentOrigin = guessParentOrigin();
  const isReadable = () => exhibit.access.allows(parentOrigin);
  const post = (/** @type {object} */ message, to = parentOrigin) =>
    parent.postMessage({ plinth: 1, ...message }, to === NO_ORIGIN ? '*' : to);

  /** @param {string} event */
  const relay = (event) =>
    onDetail(viewer, event, (detail) => {
      if (isReadable()) post({ event, detail: event === 'error' ? describe(detail) : detail });
    });
  // By then the link's models have been named, and no event comes from the blank scene before them.
  const ready = viewer.ready.then(() => exhibit.turn);
  ready.then(
    () => {
      post({ event: 'ready' }, '*');
      EVENTS.forEach(relay);
    },
    (error) => post({ event: 'error', detail: describe(error) }, '*'),
  );
  // At once, since even the time that a load takes tells something of the model.
  onDetail(viewer, 'source', () => isReadable() || refusals.forEach((refuse) => refuse()));

  /** @param {any} method @param {any} args */
  async function call(method, args) {
    const run = methods.get(method);
    if (!run) throw badArgument(`There is no method "${method}".`);
    return run(...args);
  }

  /** @param {{ id: unknown, method: string, args?: unknown[] }} request */
  async function answer({ id, method, args = [] }) {
    const steers = STEERING.includes(method);
    const refusal = steers ? {} : { error: FORBIDDEN };
    const reply = (/** @type {object} */ outcome) =>
      refusals.delete(refuse) && post({ id, ...(isReadable() ? outcome : refusal) });
    const refuse = () => void reply(refusal);
    // These take their own turn, and start from an empty scene that anyone may read.
    const clears = method === 'load' || method === 'clear';
    if (!clears) await exhibit.turn;
    const outcome = (steers || isReadable() ? call(method, args) : Promise.resolve()).then(
      (result) => ({ result }),
      (error) => ({ error: describe(error) }),
    );
    if (clears) await exhibit.turn;
    refusals.add(refuse);
    if (isReadable()) reply(await outcome);
    else refuse();
  }

  addEventListener('message', ({ source, origin, data }) => {
    if (source !== parent || data?.plinth !== 1 || !data.method) return;
    parentOrigin = origin;
    const { id } = data;
    if (data.method !== 'ready') answer(data);
    else
      ready.then(
        () => post({ id, result: [...methods.keys()] }),
        (error) => post({ id, error: describe(error) }),
      );
  });
}
