import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areAmong, sharePlace, withNewer } from '../../web/app/revisions.js';

const files = (version, ...paths) => paths.map((path) => ({ path, blob: version }));
const merged = (old, newer) =>
  withNewer(files('old', ...old), files('new', ...newer))
    .map(({ path, blob }) => `${blob} ${path}`)
    .sort();

test('a file is a newer version if one path ends in the other', () => {
  const isRevision = (...paths) => areAmong(files('new', ...paths), ['oak/chair.obj']);
  assert.ok(isRevision('chair.obj', 'other.png'));
  assert.ok(isRevision('shop/oak/chair.obj'));
  for (const paths of [['pine/chair.obj'], ['hair.obj'], ['chair.obj', 'desk.obj'], ['a.png']])
    assert.ok(!isRevision(...paths), `${paths}`);
});

test('a newer file takes the place of the one that it must be, and of no other', () => {
  assert.deepEqual(merged(['a/m.obj', 'a/m.mtl'], ['m.obj']), ['new a/m.obj', 'old a/m.mtl']);
  assert.deepEqual(merged(['m.obj'], ['a/m.obj']), ['new a/m.obj']);
  assert.deepEqual(merged(['a/t.png', 'b/t.png'], ['t.png']), [
    'new t.png',
    'old a/t.png',
    'old b/t.png',
  ]);
  assert.deepEqual(merged(['t.png', 'a/t.png'], ['t.png']), ['new t.png', 'old a/t.png']);
  assert.deepEqual(merged(['t.png'], ['a/t.png', 't.png']), ['new a/t.png', 'new t.png']);
});

test('a view suits a model that has neither moved far nor changed its scale', () => {
  const cube = (start, side) => ({ bounds: [start, start + side].map((end) => [end, end, end]) });
  assert.ok(sharePlace(cube(0, 1), cube(0.5, 3)));
  assert.ok(!sharePlace(cube(0, 1), cube(0, 100)));
  assert.ok(!sharePlace(cube(0, 1), cube(50, 1)));
});
