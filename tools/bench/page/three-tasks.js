// three.js's side of scenarios/features.js.
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { watchContexts } from './gpu.js';
import { addCanvas, FIELD_OF_VIEW } from './harness.js';
import { eyeAt, lampsRound, timeSteps } from './steps.js';

/** With 256 lights, or with the most that its shader compiles with. @param {File[]} files */
export async function light([file]) {
  watchContexts();
  const canvas = addCanvas(/** @type {HTMLElement} */ (document.querySelector('main')));
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, canvas.width / canvas.height);
  const model = new OBJLoader().parse(await file.text());
  let [lights, fits] = [512, false];
  let scene = new THREE.Scene();
  renderer.debug.onShaderError = () => (fits = false);
  while (!fits) {
    [lights, fits] = [lights / 2, true];
    scene = new THREE.Scene().add(model);
    for (const { position, color, intensity, range } of lampsRound(lights)) {
      const lamp = new THREE.PointLight(color, intensity, range);
      lamp.position.fromArray(position);
      scene.add(lamp);
    }
    renderer.render(scene, camera);
  }
  const times = await timeSteps(40, (step) => {
    camera.position.fromArray(eyeAt(step));
    camera.lookAt(0, 0, 0);
    renderer.render(scene, camera);
  });
  return { ...times, lights };
}
