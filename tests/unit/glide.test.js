import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import * as fc from 'fast-check';
import { packCamera, unpackCamera } from '../../web/element/camera.js';
import { WasmModule } from '../../web/wasm/module.js';
import { loadBuild } from '../support/builds.js';
import { assertNear, dot, subtract, unit } from '../support/geometry.js';
import { checkProperty } from '../support/properties.js';

const cameraAt = (eye, more) => ({
  eye,
  target: [0, 0, 0],
  up: [0, 1, 0],
  fov: 45,
  projection: 'perspective',
  ...more,
});

for (const build of ['engine-full', 'engine-sanitized']) {
  describe(`eased moves (${build})`, () => {
    let wasm;
    beforeEach(async () => {
      const { factory, module } = await loadBuild(build);
      wasm ??= await WasmModule.create(factory, module);
    });

    function after(camera, name, request) {
      if (camera) wasm.call('set_camera', { camera: packCamera(camera) });
      wasm.call(name, request);
      return unpackCamera(new Float64Array(wasm.call('get_camera').camera));
    }

    function between(from, to, fraction) {
      after(to, 'begin_glide', { camera: packCamera(from) });
      return after(null, 'continue_glide', { fraction });
    }

    test('it goes the short way round the target, not through it', () => {
      const { eye } = between(cameraAt([3, 0, -4]), cameraAt([-3, 0, -4]), 0.5);
      assertNear(eye, [0, 0, -5]);
    });

    test('it zooms at an even rate, and starts gently', () => {
      const [from, to] = [cameraAt([0, 0, 100]), cameraAt([0, 0, 1])];
      assertNear(between(from, to, 0.5).eye, [0, 0, 10]);
      assert.ok(between(from, to, 0.01).eye[2] > 99.5);
    });

    test('no move jumps at either end, even at the poles or upside down', () => {
      const step = fc.integer({ min: -2, max: 2 });
      const direction = fc.tuple(step, step, step).filter((vector) => vector.some(Boolean));
      const camera = fc
        .tuple(direction, direction, direction)
        .map(([back, target, up]) => cameraAt(subtract(target, back), { target, up }));
      return checkProperty(300, camera, camera, async (from, to) => {
        for (const [fraction, near] of [
          [1e-5, from],
          [1 - 1e-5, to],
        ]) {
          const { eye, target, up } = between(from, to, fraction);
          assertNear([eye, target, up], [near.eye, near.target, unit(near.up)]);
        }
        assert.deepEqual(between(from, to, 1), to);
      });
    });

    test('a new pivot keeps the direction and the size of things', () => {
      const pivot = Float64Array.of(1, 2, 4);
      const moved = after(cameraAt([0, 0, 10]), 'pivot_on', { pivot });
      assertNear([moved.eye, moved.target], [1, 2, 10, 1, 2, 4]);
      const flat = cameraAt([0, 0, 10], { projection: 'orthographic' });
      const { eye, target } = after(flat, 'pivot_on', { pivot });
      assertNear(dot(subtract(eye, target), [0, 0, 1]), 10);
    });
  });
}
