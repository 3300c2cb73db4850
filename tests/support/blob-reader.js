// The thread behind worker-scope.js's FileReaderSync: Node reads blobs only asynchronously.
import { workerData } from 'node:worker_threads';

const { port, replied } = workerData;

port.on('message', async (blob) => {
  const buffer = await blob.arrayBuffer();
  port.postMessage(buffer, [buffer]);
  Atomics.store(replied, 0, 1);
  Atomics.notify(replied, 0);
});
