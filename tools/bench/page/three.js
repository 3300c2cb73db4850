import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { addCanvas, expose, FIELD_OF_VIEW } from './harness.js';

expose(async (stage) => {
  const canvas = addCanvas(stage);
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, canvas.width / canvas.height);
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(1, 2, 3);
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xffffff, 0x303030, 0.8));
  scene.background = new THREE.Color(0x303030);
  renderer.render(scene, camera);
  const bounds = new THREE.Sphere();

  /** @param {import('./harness.js').View} view */
  function draw({ eye, target }) {
    camera.position.fromArray(eye);
    camera.lookAt(target[0], target[1], target[2]);
    renderer.render(scene, camera);
  }

  function view() {
    const distance = bounds.radius / Math.sin(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const eye = new THREE.Vector3(4, 3, 8).setLength(distance).add(bounds.center);
    return { eye: eye.toArray(), target: bounds.center.toArray() };
  }

  return {
    async load(files) {
      const model = await loadModel(files);
      scene.add(model);
      new THREE.Box3().setFromObject(model).getBoundingSphere(bounds);
      camera.near = bounds.radius / 100;
      camera.far = bounds.radius * 100;
      camera.updateProjectionMatrix();
      draw(view());
    },
    counts: () => ({ triangles: renderer.info.render.triangles }),
    view,
    draw,
  };
});

/**
 * As three.js's examples do it: an STL keeps its flat normals, and a PLY gets smooth ones.
 * @param {File[]} files
 */
async function loadModel(files) {
  const format = files[0].name.split('.').pop()?.toLowerCase();
  if (format === 'obj') return loadObj(files);
  const bytes = await files[0].arrayBuffer();
  if (format === 'glb') return (await new GLTFLoader().parseAsync(bytes, '')).scene;
  const geometry = new (format === 'stl' ? STLLoader : PLYLoader)().parse(bytes);
  if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
  return new THREE.Mesh(geometry, new THREE.MeshPhongMaterial());
}

/**
 * Resolves once the textures are in too.
 * @param {File[]} files
 */
async function loadObj([obj, ...sideFiles]) {
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    const name = url.split(/[\\/]/).pop()?.toLowerCase();
    const file = sideFiles.find((side) => side.name.toLowerCase() === name);
    return file ? URL.createObjectURL(file) : url;
  });
  manager.addHandler(/\.tga$/i, new TGALoader(manager));
  const allLoaded = new Promise((resolve) => (manager.onLoad = () => resolve(undefined)));
  // Counting the OBJ as an item makes `onLoad` fire even if there is no texture.
  manager.itemStart(obj.name);

  const loader = new OBJLoader(manager);
  const libraries = sideFiles.filter(({ name }) => /\.mtl$/i.test(name));
  if (libraries.length > 0) {
    const texts = await Promise.all(libraries.map((library) => library.text()));
    const materials = new MTLLoader(manager).parse(texts.join('\n'), '');
    materials.preload();
    loader.setMaterials(materials);
  }
  const model = loader.parse(await obj.text());
  manager.itemEnd(obj.name);
  await allLoaded;
  return model;
}
