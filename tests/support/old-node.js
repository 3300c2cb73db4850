// What Debian 12's Node 18 lacks of what the tests use. Later versions are left as they are.
import { File } from 'node:buffer';
import { webcrypto } from 'node:crypto';
import { Duplex } from 'node:stream';
import { createGunzip, createInflateRaw } from 'node:zlib';

const BLOCK_BYTES = 1 << 16;

function byteStream() {
  let offset = 0;
  const pull = async (controller) => {
    const block = new Uint8Array(await this.slice(offset, (offset += BLOCK_BYTES)).arrayBuffer());
    if (block.length) return controller.enqueue(block);
    controller.close();
    controller.byobRequest?.respond(0);
  };
  return new ReadableStream({ type: 'bytes', pull });
}

function DecompressionStream(format) {
  return Duplex.toWeb(format === 'gzip' ? createGunzip() : createInflateRaw());
}

function toSpliced(...changes) {
  const copy = [...this];
  copy.splice(...changes);
  return copy;
}

if (process.version.startsWith('v18.')) {
  Blob.prototype.stream = byteStream;
  Object.defineProperty(Array.prototype, 'toSpliced', { value: toSpliced });
  Object.assign(globalThis, { File, DecompressionStream, crypto: webcrypto });
}
