// The least that shows an OBJ in three.js and lets it be turned: what the embed is raced against.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const loading = new OBJLoader().loadAsync(location.hash.replace('#model=', ''));
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.prepend(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
const scene = new THREE.Scene().add(new THREE.DirectionalLight(), new THREE.HemisphereLight());
const draw = () => renderer.render(scene, camera);

loading.then((model) => {
  const { center, radius } = new THREE.Box3()
    .setFromObject(model)
    .getBoundingSphere(new THREE.Sphere());
  scene.add(model);
  camera.position.set(0, 0, 2.6 * radius).add(center);
  new OrbitControls(camera, renderer.domElement).addEventListener('change', draw);
  draw();
  dispatchEvent(new CustomEvent('load', { detail: model }));
});
