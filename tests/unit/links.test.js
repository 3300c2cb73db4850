import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { formatLink, parseLink } from '../../web/page/link.js';
import { facing } from '../support/browser-models.js';

globalThis.CSS = { supports: () => true };

test("Online3DViewer's lists of files are told from our own links", () => {
  const cases = {
    'model=a.obj,b%20c.mtl': ['a.obj', 'b%20c.mtl'],
    'a.obj,a.mtl': ['a.obj', 'a.mtl'],
    'model=get?a=1&b=2,a.mtl$envsettings=park,off': ['get?a=1&b=2', 'a.mtl'],
    'model=https://github.com/a/b/blob/main/c.obj$x=': [
      'https://raw.githubusercontent.com/a/b/main/c.obj',
    ],
    'model=https://cdn.example/w_1,h_2/a.obj': ['https://cdn.example/w_1,h_2/a.obj'],
    'model=a.obj&camera=0.5,0,1,0,0,0,0,1,0,45': ['a.obj'],
    'model=a.obj&model=b%20c.obj': ['a.obj', 'b c.obj'],
    heading: [],
  };
  for (const [link, models] of Object.entries(cases))
    assert.deepEqual(parseLink(`#${link}`).models, models, link);
});

test('its older cameras and colours are read too', () => {
  const { camera, options } = parseLink(
    '#model=a.obj$camera=0,0,2,0,0,0,0,1,0$cameramode=orthographic$backgroundcolor=1,2,3',
  );
  assert.deepEqual(camera, { ...facing({ projection: 'orthographic' }), eye: [0, 0, 2] });
  assert.deepEqual(options, { background: 'rgb(1 2 3 / 1)' });
});

test('a camera that cannot be costs only itself', () => {
  const link = parseLink('#model=a.obj&camera=0,0,0,0,0,0,0,1,0,45&projection=fisheye');
  assert.deepEqual([link.models, link.camera, link.faults.length], [['a.obj'], {}, 2]);
});

test('any link that is written reads back, at any scale', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a.,$=&#%+ /:é'), minLength: 1 });
  fc.assert(
    fc.property(fc.array(texts), texts, fc.integer({ min: -30, max: 30 }), (models, alt, power) => {
      const camera = facing({ span: 10 ** power });
      const link = parseLink(formatLink({ models, alt, camera, options: { autoRotate: true } }));
      assert.deepEqual([link.models, link.alt, link.options], [models, alt, { autoRotate: true }]);
      assert.ok(Math.abs(link.camera.eye[2] / camera.eye[2] - 1) < 1e-5);
    }),
  );
});
