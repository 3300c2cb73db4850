// The job that feeds a stretch of an OBJ file to the reader in C. reading.js hands these out.
import { release } from '../channel.js';
import { callOnFile } from './importer.js';
import { RangeCutter } from './ranges.js';

/** @import { CallContext } from '../channel.js' */
/** @import { WasmModule } from '../../wasm/module.js' */

const BLOCK_BYTES = 1 << 19;
/** How far past its end a job reads at first, to finish its last statement. */
const OVERRUN_BYTES = 1 << 14;
/** Chromium collects a BYOB reader as garbage even while it is reading, and the read never ends. */
const openReaders = new Set();

/** Safari before 26.4 cannot read a blob into our buffer, and brings its own. @param {ReadableStream} stream */
function readerOf(stream) {
  try {
    return stream.getReader({ mode: 'byob' });
  } catch {
    return stream.getReader();
  }
}

/**
 * The blocks of `blob` from `start`. One stream into one buffer reads twice as fast as the virtual
 * filesystem, and while C is parsing. Each block is valid until the next.
 * @param {Blob} blob
 * @param {number} start
 * @param {number} end How far is likely to be wanted.
 */
async function* readBlocks(blob, start, end) {
  let buffer = new Uint8Array(BLOCK_BYTES);
  for (; start < blob.size; [start, end] = [end, 2 * end - start]) {
    const reader = readerOf(blob.slice(start, end).stream());
    openReaders.add(reader);
    try {
      for (let read; (read = await reader.read(buffer)).value;) {
        if (!read.done) yield read.value;
        buffer = new Uint8Array(read.value.buffer);
        if (read.done) break;
      }
    } finally {
      openReaders.delete(reader);
      reader.cancel().catch(() => {});
    }
  }
}

/**
 * Reads the ranges that begin from `start` up to `end`, which are multiples of `rangeBytes`.
 * @param {WasmModule} wasm
 * @param {{ blob: Blob, start: number, end: number, rangeBytes: number }} request
 * @param {(block: Uint8Array | undefined, last: boolean) => boolean} feed False to stop.
 * @param {AbortSignal} signal
 */
async function feedRanges(wasm, { blob, start, end, rangeBytes }, feed, signal) {
  const cutter = new RangeCutter(wasm, rangeBytes, start);
  let inside = start === 0;
  for await (const block of readBlocks(blob, start, end + OVERRUN_BYTES)) {
    if (signal.aborted) return;
    for (const { piece, boundary } of cutter.cut(block)) {
      if (inside && !feed(piece, boundary !== undefined)) return;
      if (boundary !== undefined && boundary >= end) return;
      inside ||= boundary !== undefined;
    }
    if (!inside && cutter.offset >= end) return; // All of it is the middle of someone else's line.
  }
  if (inside) feed(undefined, true);
}

/**
 * Emits the ranges of a stretch of a blob, of whole-range `bytes`, or of a whole small `file`.
 * @param {WasmModule} wasm
 * @param {any} request
 * @param {CallContext} context
 */
export async function parse(wasm, request, { emit, signal }) {
  const { reader } = wasm.call('open_reader');
  const { samples } = request;
  let size = 0;
  /** @type {(block: ArrayBuffer | Uint8Array | undefined, last: boolean) => boolean} */
  const feed = (block, last) => {
    size += block?.byteLength ?? 0;
    const [range] = wasm.call('feed_reader', { reader, block, last, samples }).ranges ?? [];
    if (!range) return true;
    const refused = range.notes?.some((/** @type {any} */ note) => note.refuses);
    emit({ ...range, size });
    size = 0;
    return !refused;
  };
  if (request.file) {
    const [range] = callOnFile(wasm, 'feed_mounted', { reader }, request.file).ranges;
    emit({ ...range, size: request.file.size });
  } else if (request.bytes) {
    feed(request.bytes, true);
  } else {
    await feedRanges(wasm, request, feed, signal);
  }
  wasm.call('close_reader', { reader });
  release(request);
}
