// What a parent can call: the element's methods, and its properties as methods.
import { PlinthViewer } from '../element/plinth-viewer.js';

/** @import { Exhibit } from './exhibit.js' */
/** @typedef {Map<string, (...args: any[]) => unknown>} Methods */

/**
 * These need no right to read. Any other does, also one that the element gains later. So does
 * `add`: the requests for an added library's images would tell which materials the model has.
 */
export const STEERING = [
  'load',
  'clear',
  'set',
  'setLights',
  'setCamera',
  'moveCamera',
  'viewFrom',
  'frame',
  'resetView',
  'place',
];

/** @param {PlinthViewer} viewer @param {Exhibit} exhibit @returns {Methods} */
export function methodsOf(viewer, exhibit) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(PlinthViewer.prototype));
  const own = members
    .filter(([name, { value }]) => value && !/^constructor$|Callback$/.test(name))
    .map(([name, { value }]) => [name, /** @type {Function} */ (value).bind(viewer)]);
  const received = (/** @type {any} */ sources) => (exhibit.access.receive(sources), sources);
  return new Map(
    Object.entries({
      ...Object.fromEntries(own),
      load: (/** @type {unknown} */ sources) => exhibit.load(received(sources)),
      add: (/** @type {unknown} */ sources) => viewer.add(received(sources)),
      clear: () => exhibit.clear(),
      getCamera: () => viewer.camera,
      setCamera: (/** @type {any} */ camera) => void (viewer.camera = camera),
      getOptions: () => viewer.options,
      getReport: () => viewer.report,
    }),
  );
}
