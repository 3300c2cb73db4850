import { Engine } from '@babylonjs/core/Engines/engine.js';
import '@babylonjs/core/Helpers/sceneHelpers.js';
import { AppendSceneAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { SceneLoaderFlags } from '@babylonjs/core/Loading/sceneLoaderFlags.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { FilesInputStore } from '@babylonjs/core/Misc/filesInputStore.js';
import { Scene } from '@babylonjs/core/scene.js';
import '@babylonjs/loaders/OBJ/index.js';
import { addCanvas, expose, FIELD_OF_VIEW, sleep } from './harness.js';

/** @import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js' */

expose(async (stage) => {
  SceneLoaderFlags.ShowLoadingScreen = false;
  const engine = new Engine(addCanvas(stage), true);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.createDefaultCameraOrLight(true);
  const camera = () => /** @type {ArcRotateCamera} */ (scene.activeCamera);

  function render() {
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  }
  render();

  return {
    async load(files) {
      for (const file of files) FilesInputStore.FilesToLoad[file.name.toLowerCase()] = file;
      await AppendSceneAsync(files[0], scene, { rootUrl: 'file:' });
      scene.createDefaultCamera(true, true);
      Object.assign(camera(), { alpha: 1.1, beta: 1.25, fov: (FIELD_OF_VIEW * Math.PI) / 180 });
      // `whenReadyAsync` looks only every 100 ms, which would count against Babylon.js.
      while (!scene.isReady()) await sleep(0);
      render();
    },
    counts: () => ({
      triangles: scene.meshes.reduce((sum, mesh) => sum + mesh.getTotalIndices() / 3, 0),
    }),
    view: () => ({ eye: camera().position.asArray(), target: camera().target.asArray() }),
    draw({ eye, target }) {
      camera().setTarget(Vector3.FromArray(target));
      camera().setPosition(Vector3.FromArray(eye));
      render();
    },
  };
});
