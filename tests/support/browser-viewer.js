// Drives a page's <plinth-viewer> from Node. Files are given as `{ path: text or bytes }`.
import { Picture } from './browser-pictures.js';

const POLL = { polling: 10 };

/** Runs in the page. An error's own fields would not survive being thrown across to Node. */
async function change(element, { method, given }) {
  const sources =
    typeof given === 'string'
      ? given
      : Object.entries(given).map(([path, content]) => ({ path, blob: new Blob([content]) }));
  try {
    return { report: await element[method](sources) };
  } catch ({ name, code, message }) {
    return { error: { name, code, message } };
  }
}

/** Playwright carries a plain Uint8Array to the page, but not a Buffer. */
function portable(value) {
  if (Buffer.isBuffer(value)) return new Uint8Array(value);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, portable(each)]));
}

export class Viewer {
  #element;

  static async on(page) {
    const element = await page.evaluateHandle(async () => {
      await customElements.whenDefined('plinth-viewer');
      return document.querySelector('plinth-viewer');
    });
    return new Viewer(page, element);
  }

  constructor(page, element) {
    this.page = page;
    this.#element = element;
  }

  /** Calls `action(element, argument)` in the page. */
  run(action, argument) {
    return this.#element.evaluate(action, portable(argument));
  }

  /** Waits until `condition(element, argument)` holds in the page. */
  async until(condition, argument) {
    const test = await this.page.evaluateHandle(`(${condition})`);
    const holds = ([test, element, argument]) => test(element, argument);
    await this.page.waitForFunction(holds, [test, this.#element, argument], POLL);
  }

  #listen(type) {
    return this.#element.evaluateHandle((element, type) => {
      const details = [];
      element.addEventListener(type, ({ detail }) => details.push(detail));
      return details;
    }, type);
  }

  /** Collects events. Gives a function that reads their details so far. */
  async record(type) {
    const details = await this.#listen(type);
    return () => details.jsonValue();
  }

  /** Gives a function that waits for a later event whose detail has the fields of `wanted`. */
  async expectEvent(type, wanted = {}) {
    const find = ([details, wanted]) =>
      details.find((detail) => Object.keys(wanted).every((key) => detail[key] === wanted[key]));
    const details = await this.#listen(type);
    return async () => (await this.page.waitForFunction(find, [details, wanted], POLL)).jsonValue();
  }

  async #change(method, given) {
    const { report, error } = await this.run(change, { method, given });
    if (error) throw Object.assign(new Error(), error);
    return report;
  }

  load(filesOrUrl) {
    return this.#change('load', filesOrUrl);
  }

  add(filesOrUrl) {
    return this.#change('add', filesOrUrl);
  }

  /** Loads, and then looks through `camera`. */
  async show(filesOrUrl, camera) {
    const report = await this.load(filesOrUrl);
    await this.setCamera(camera);
    return report;
  }

  set(options) {
    return this.run((element, options) => element.set(options), options);
  }

  /** After all input so far. */
  camera() {
    return this.run((element) => element.rendered().then(() => element.camera));
  }

  setCamera(camera) {
    return this.run((element, camera) => void (element.camera = camera), camera);
  }

  async screenshot(options = { width: 64, height: 64 }) {
    const take = async (element, options) =>
      new Uint8Array(await (await element.screenshot(options)).arrayBuffer());
    return new Picture(await this.run(take, options));
  }

  /** What the browser shows where the element is. */
  async onScreenNow() {
    return new Picture(await this.page.screenshot({ clip: await this.#element.boundingBox() }));
  }

  /** The picture that `rendered` draws, before any refining at rest. */
  async frame() {
    const take = (element) =>
      element.rendered().then(() => element.shadowRoot.querySelector('canvas').toDataURL());
    return new Picture(Buffer.from((await this.run(take)).split(',')[1], 'base64'));
  }

  async onScreen() {
    await this.run((element) => element.rendered());
    return this.onScreenNow();
  }
}
