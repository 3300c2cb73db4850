// Gives Node the few globals of a browser's worker that the importer needs.
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

const { port1: requests, port2: port } = new MessageChannel();
const replied = new Int32Array(new SharedArrayBuffer(4));
new Worker(new URL('./blob-reader.js', import.meta.url), {
  workerData: { port, replied },
  transferList: [port],
}).unref();

class FileReaderSync {
  readAsArrayBuffer(blob) {
    Atomics.store(replied, 0, 0);
    requests.postMessage(blob);
    while (!Atomics.load(replied, 0)) Atomics.wait(replied, 0, 0);
    return receiveMessageOnPort(requests).message;
  }
}

class ImageData {
  constructor(data, width) {
    Object.assign(this, { data, width, height: data.length / 4 / width });
  }
}

/** Decodes and resizes nothing: it keeps the pixels or the file that it was given. */
async function createImageBitmap(image, { resizeWidth, resizeHeight }) {
  if (image instanceof Blob) return { file: Buffer.from(await image.arrayBuffer()) };
  const { width, height, data } = image;
  return { width: resizeWidth ?? width, height: resizeHeight ?? height, data };
}

const { setTimeout } = globalThis;

Object.assign(globalThis, {
  self: { location: { href: import.meta.url } },
  FileReaderSync,
  ImageData,
  createImageBitmap,
  // The pool's idle timer would hold each test file open for 20 s.
  setTimeout: (...given) => setTimeout(...given).unref(),
});
