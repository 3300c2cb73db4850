// A thread of write-obj.js: given the number of a piece, it answers with that piece's bytes.
import { parentPort, workerData as recipe } from 'node:worker_threads';
import { planObj } from './catalog.js';
import { ObjWriter } from './obj-writer.js';

const { pieces } = planObj(recipe);

parentPort?.on('message', (piece) => {
  const writer = new ObjWriter(recipe);
  pieces[piece](writer);
  const { bytes } = writer;
  parentPort?.postMessage(bytes, [bytes.buffer]);
});
