import { isSideFile } from '../loader/file-kinds.js';
import { loadDemo } from './demo.js';
import { onDetail } from '../page/dom.js';
import { Preferences } from './preferences.js';
import { areAmong, localPaths, sharePlace, withNewer } from './revisions.js';
import { Turntable } from './turntable.js';

/** @import { Settings } from './settings.js' */
/** @import { LocalFile, Progress, Report, Source, Viewer } from './types.js' */

/** @type {Progress} */
const JUST_STARTED = { loaded: 0, total: null, fraction: null, visible: false };

/**
 * What is open, what is being opened and what went wrong. It follows the viewer's events, so the
 * page also tells the truth about loads that a script starts on the element itself.
 */
export class Workspace {
  /** The user's own model; null while there is only the demo. @type {Report | null} */
  report = null;
  /** @type {Report | null} */
  demoReport = null;
  /** @type {number | null} */
  loadMilliseconds = null;
  /** @type {Progress | null} */
  progress = null;
  /** @type {{ title: string, message: string } | null} */
  error = null;
  /** False where the viewer cannot start. It then says why itself. */
  canShowModels = true;

  #turntable;
  /** @type {Source[] | null} A glTF that has just been refused, which its .bin would complete. */
  #lackingBuffer = null;
  #viewer;
  #onChange;
  /** Everything that makes up the open model, to read it again. @type {Source[]} */
  #sources = [];
  /** @type {{ controller: AbortController, isDemo: boolean } | null} */
  #task = null;
  #opening = Promise.resolve(true);

  /** @param {Viewer} viewer @param {Settings} settings @param {() => void} onChange */
  constructor(viewer, settings, onChange) {
    this.preferences = new Preferences(viewer, settings);
    this.#viewer = viewer;
    this.#onChange = onChange;
    this.#turntable = new Turntable(viewer);
    viewer.ready.catch(() => {
      this.canShowModels = false;
      onChange();
    });
    viewer.addEventListener('options-change', onChange);
    onDetail(viewer, 'progress', (/** @type {Progress} */ progress) => this.#progressed(progress));
    viewer.addEventListener('objects-change', () => this.#edited());
    onDetail(viewer, 'load', (/** @type {Report} */ report) => this.#loaded(report));
    onDetail(viewer, 'error', (/** @type {Error} */ error) => this.#failed(error));
  }

  /** @param {boolean} mayTurn */
  openDemo(mayTurn) {
    if (mayTurn) this.#turntable.start();
    return this.#run((signal) => loadDemo(this.#viewer, signal), [], true);
  }

  /** @param {Source[]} sources */
  open(sources, keepCamera = false) {
    this.#opening = this.#run(
      (signal) => this.#viewer.load(sources, { signal, keepCamera }),
      sources,
    );
    return this.#opening;
  }

  /** @param {LocalFile[]} files */
  add(files) {
    return this.#run(
      (signal) => this.#viewer.add(files, { signal }),
      withNewer(this.#sources, files),
    );
  }

  /**
   * Side files alone complete the open model, and a newer version of it takes its place in the
   * same view. Anything else is opened afresh.
   * @param {LocalFile[]} files
   */
  async take(files) {
    if (files.length === 0) {
      this.showError('Nothing to open', 'There are no files in that folder.');
      return;
    }
    const hasModel = !files.every(({ path }) => isSideFile(path));
    // A texture dropped during a load is meant for the model that is on its way.
    if (!hasModel) await this.#opening;
    const { report } = this;
    if (!hasModel && this.#lackingBuffer) await this.open([...this.#lackingBuffer, ...files]);
    else if (!report) await this.open(files);
    else if (!hasModel) await this.add(files);
    else if (!areAmong(files, [...localPaths(this.#sources), ...report.models]))
      await this.open(files);
    else await this.#revise(files, report);
  }

  /** @param {LocalFile[]} files @param {Report} old */
  async #revise(files, old) {
    // What came from a zip or a download has side files that only the viewer knows.
    const isOurs = areAmong(files, localPaths(this.#sources));
    const isOpen = await (isOurs ? this.reopen(withNewer(this.#sources, files)) : this.add(files));
    // Many a model is called model.obj.
    if (isOpen && this.report && !sharePlace(old, this.report)) this.#viewer.frame();
  }

  /** Reads the open files again, as after a change of encoding, and keeps the view. */
  async reopen(sources = this.#sources) {
    return sources.length === 0 || this.open(sources, true);
  }

  get sources() {
    return this.#sources;
  }

  get options() {
    return this.#viewer.options;
  }

  /** Sets options as the user's choice, which lasts. @param {Parameters<Viewer['set']>[0]} options */
  setOptions(options) {
    this.preferences.choose(options);
    this.#onChange();
  }

  cancel() {
    this.#task?.controller.abort();
  }

  /** @param {string} title @param {string} message */
  showError(title, message) {
    this.error = { title, message };
    this.#onChange();
  }

  dismissError() {
    this.error = null;
    this.#onChange();
  }

  /**
   * @param {(signal: AbortSignal) => Promise<Report>} start
   * @param {Source[]} sources What is open if it succeeds.
   * @returns {Promise<boolean>} Whether it did. It never rejects.
   */
  async #run(start, sources, isDemo = false) {
    const task = { controller: new AbortController(), isDemo };
    const startTime = performance.now();
    if (!isDemo) this.#turntable.stop();
    this.#task = task;
    this.#lackingBuffer = null;
    this.progress = isDemo ? null : JUST_STARTED;
    this.dismissError();
    try {
      await start(task.controller.signal);
      this.#sources = sources;
      // The demo's time would be mostly that of starting the page.
      this.loadMilliseconds = isDemo ? null : performance.now() - startTime;
      return true;
    } catch (error) {
      if (task === this.#task) this.#failed(/** @type {Error} */ (error), sources);
      return false;
    } finally {
      if (task === this.#task) this.#task = this.progress = null;
      this.#onChange();
    }
  }

  /** @param {Progress} progress */
  #progressed(progress) {
    if (!this.#task) this.#turntable.stop();
    // The bar comes with Cancel, so it shows only for the page's own loads.
    if (!this.progress) return;
    this.progress = progress;
    this.#onChange();
  }

  /** @param {Report} report */
  #loaded(report) {
    const isDemo = this.#task?.isDemo ?? false;
    this.report = isDemo ? null : report;
    this.demoReport = isDemo ? report : null;
    this.loadMilliseconds = null;
    if (!this.#task) {
      this.#sources = [];
      this.error = null;
      this.#turntable.stop();
    }
    this.#onChange();
  }

  /** A demo that has been changed is the user's own scene. */
  #edited() {
    this.report = this.#viewer.report;
    this.demoReport = null;
    this.#turntable.stop();
    this.#onChange();
  }

  /** @param {Error & { code?: string }} error @param {Source[]} sources */
  #failed(error, sources = []) {
    if (error.name !== 'AbortError') this.showError('That could not be opened', error.message);
    if (error.code === 'missing-buffer' && sources.length) this.#lackingBuffer = sources;
  }
}
