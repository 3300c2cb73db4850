import { Camera, Coord3D, EmbeddedViewer, RGBAColor } from 'online-3d-viewer';
import { expose, FIELD_OF_VIEW, sleep } from './harness.js';

expose(async (stage) => {
  const images = watchImages();
  /** @type {ConstructorParameters<typeof EmbeddedViewer>[1]} */
  const parameters = { backgroundColor: new RGBAColor(48, 48, 48, 255) };
  const embedded = new EmbeddedViewer(stage, parameters);
  const viewer = embedded.GetViewer();

  return {
    async load(files) {
      await new Promise((resolve, reject) => {
        parameters.onModelLoaded = resolve;
        parameters.onModelLoadFailed = () => reject(new Error(stage.textContent ?? 'refused'));
        embedded.LoadModelFromFileList(files);
      });
      if (images.length === 0) return;
      await Promise.all(images);
      // The viewer's own listener, which draws the texture, runs after ours.
      await sleep(0);
    },
    counts: () => ({ triangles: embedded.GetModel().TriangleCount() }),
    view() {
      const { eye, center } = viewer.GetCamera();
      return { eye: [eye.x, eye.y, eye.z], target: [center.x, center.y, center.z] };
    },
    draw({ eye, target }) {
      const [from, to, up] = [eye, target, [0, 1, 0]].map(([x, y, z]) => new Coord3D(x, y, z));
      viewer.SetCamera(new Camera(from, to, up, FIELD_OF_VIEW));
    },
  };
});

/** `onModelLoaded` comes before the textures, and nothing announces those, so watch the images. */
function watchImages() {
  /** @type {Promise<unknown>[]} */
  const images = [];
  document.createElementNS = new Proxy(document.createElementNS, {
    apply(create, owner, parameters) {
      const element = Reflect.apply(create, owner, parameters);
      if (element instanceof HTMLImageElement)
        images.push(new Promise((resolve) => (element.onload = element.onerror = resolve)));
      return element;
    },
  });
  return images;
}
