import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Mirror } from '../../web/element/mirror.js';
import { Model, Scene } from '../../web/element/scene.js';

/** Makes one pass while a piece arrives in each pause, and gives how many were uploaded. */
function uploadedWhileArriving(loading) {
  const piece = () => ({ bytes: new ArrayBuffer(1), primitives: 1 });
  const model = Object.assign(new Model(), { pieces: [piece(), piece()], loading });
  const scene = new Scene();
  scene.models.add(model);
  const calls = [];
  const pass = new Mirror({ call: (name) => calls.push(name) }, scene).update();
  while (!pass.next().done) if (model.pieces.length < 50) model.pieces.push(piece());
  return calls.filter((name) => name === 'add_piece').length;
}

test('during a load, an upload ends with the pieces that it began with, so a picture can follow', () =>
  assert.equal(uploadedWhileArriving(true), 2));

test('a model that has loaded is uploaded whole', () =>
  assert.equal(uploadedWhileArriving(false), 50));

/** After how many MiB of a model, in pieces of 4 MiB, it waits for the GPU. */
function pausesIn(mebibytes, loading) {
  const piece = () => ({ bytes: { byteLength: 4 << 20 }, primitives: 1 });
  const pieces = Array.from({ length: mebibytes / 4 }, piece);
  const scene = new Scene();
  scene.models.add(Object.assign(new Model(), { pieces, loading }));
  const fenced = [];
  const call = (name, { last }) => name === 'add_piece' && fenced.push(last);
  const waits = [...new Mirror({ call }, scene).update()];
  assert.deepEqual(waits, fenced);
  return waits.flatMap((isWaiting, i) => (isWaiting ? 4 * (i + 1) : []));
}

test('a model that is loading waits for the GPU after each burst, and no other does', () => {
  assert.deepEqual(pausesIn(16, true), []);
  assert.deepEqual(pausesIn(64, true), [20, 40, 60]);
  assert.deepEqual(pausesIn(64, false), []);
});
