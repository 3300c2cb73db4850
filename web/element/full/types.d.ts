import type { RemoteWorker } from '../../loader/remote-worker.js';
import type { Gpu } from '../gpu.js';
import type { Opened } from '../loading.js';
import type { Mirror } from '../mirror.js';
import type { Options } from '../options.js';
import type { PlinthViewer } from '../plinth-viewer.js';
import type { Scene } from '../scene.js';
import type { Shadow } from '../shadow.js';
import type { Stage } from '../stage.js';
import type { Viewport } from '../viewport.js';

/**
 * What a viewer lends its features. They are in a bundle of their own, so a module that they
 * imported would be a second copy: whatever has state must come from here.
 */
export interface Workshop {
  host: PlinthViewer;
  shadow: Shadow;
  gpu: Gpu;
  scene: Scene;
  stage: Stage;
  viewport: Viewport;
  getHub(): RemoteWorker;
  emit(type: string, detail: unknown): void;
  /** Runs `work` once textures that went with a context are back, and again if it lost them too. */
  withTextures<T>(work: () => Promise<T>): Promise<T>;
  /** Sets options on the user's behalf. */
  choose(options: Partial<Options>): void;
}

/** The moments that a feature may take part in. */
export interface Feature {
  /** Gives more of the request for pl_begin_picture. A screenshot has no overlays. */
  view?(isScreenshot: boolean): object;
  /**
   * Brings the engine in line with the feature, after the models. Called whenever the painter was
   * touched; after a lost context, `mirror` is a new one and the engine has nothing.
   */
  update?(mirror: Mirror): void;
  /** After every `update`, for longer work. It yields between steps, as `Mirror.update` does. */
  prepare?(mirror: Mirror): Iterable<boolean>;
  /** A picture is on screen. Gives any work that still needs the context. */
  onPicture?(): Promise<unknown> | void;
  /** Files have been read, and are about to be drawn. It may change `opened`, but not its `base`. */
  onImported?(opened: Opened, base: Opened): Promise<void> | void;
  /** The open models or their triangles have changed, or were cleared. */
  onOpened?(): void;
  /** A shape is being removed. `renumber` gives each model's new index, and -1 for that one. */
  onRenumbered?(renumber: (index: number) => number): void;
  /** The options may have changed. */
  onOptions?(): void;
  /** `rendered` and `screenshot` wait for it. */
  settled?: Promise<unknown>;
}
