// The first stage: has a model's text parsed by as many workers as it is worth, and hands on the
// ranges in the file's order.
import { MIB } from './limits.js';
import { RangeCutter } from './ranges.js';

/** @import { Range } from './ledger.js' */
/** @import { Job } from './geometry.js' */
/** @import { Content } from './content.js' */

/** Up to this size a file is one range, and is read through the virtual filesystem. */
export const SMALL_FILE_BYTES = 3 * MIB;
/** Opening a stream costs as much as reading 2 MiB from it. */
const STRETCH_BYTES = 16 * MIB;

/**
 * A range's faces fill about one chunk. This depends on the size alone, never on the number of
 * workers, and so does the result.
 * @param {number} size
 */
const rangeBytesFor = (size) => (size > 256 * MIB ? 4 * MIB : 2 * MIB);

/** Runs parse jobs side by side, and passes on their ranges in order. */
class OrderedJobs {
  /** @type {{ ranges: Range[], done: boolean }[]} */
  #open = [];
  /** @type {Promise<void>[]} */
  running = [];
  #job;
  #onRange;

  /** @param {Job} job @param {(range: Range) => void} onRange */
  constructor(job, onRange) {
    this.#job = job;
    this.#onRange = onRange;
  }

  /** @param {object} request */
  add(request) {
    /** @type {{ ranges: Range[], done: boolean }} */
    const entry = { ranges: [], done: false };
    this.#open.push(entry);
    const onEvent = (/** @type {Range} */ range) => {
      entry.ranges.push(range);
      this.#job.preview.add(range.samples);
      this.#pass();
    };
    const running = this.#job.run(
      'parse',
      { ...request, samples: this.#job.preview.samplesPerRange },
      { onEvent },
    );
    const finish = () => {
      entry.done = true;
      this.#pass();
    };
    this.running.push(running.then(finish, this.#job.fail));
  }

  #pass() {
    try {
      while (this.#open.length && !this.#job.signal.aborted) {
        for (const range of this.#open[0].ranges.splice(0)) this.#onRange(range);
        if (!this.#open[0].done) return;
        this.#open.shift();
      }
    } catch (error) {
      this.#job.fail(error);
    }
  }
}

/** @param {Blob} blob @param {number} rangeBytes @param {OrderedJobs} jobs @param {number} helpers */
function readBlob(blob, rangeBytes, jobs, helpers) {
  const share = Math.min(blob.size / Math.max(helpers, 1) / 2, STRETCH_BYTES);
  const stretch = Math.ceil(share / rangeBytes) * rangeBytes;
  for (let start = 0; start < blob.size; start += stretch)
    jobs.add({ blob, start, end: start + stretch, rangeBytes });
}

/**
 * Parses while the rest is still arriving.
 * @param {AsyncIterable<Uint8Array>} blocks
 * @param {RangeCutter} cutter
 * @param {OrderedJobs} jobs
 * @param {Job} job
 */
async function readStream(blocks, cutter, jobs, job) {
  /** @type {Uint8Array[]} */
  let pieces = [];
  let size = 0;
  const send = async () => {
    const bytes = new Uint8Array(size);
    pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
    [pieces, size] = [[], 0];
    jobs.add({ bytes: bytes.buffer });
    if (jobs.running.length > 2 * job.helpers) await jobs.running.shift();
  };
  for await (const block of blocks) {
    if (job.signal.aborted) return;
    for (const { piece, boundary } of cutter.cut(block)) {
      pieces.push(piece);
      size += piece.length;
      // Far past the reader's limit for a line, which it will then refuse.
      if (boundary !== undefined || size > 80 * MIB) await send();
    }
  }
  await send();
}

/**
 * @param {Content} content
 * @param {Job} job
 * @param {(range: Range) => void} onRange
 */
export async function readRanges({ blob, blocks, size }, job, onRange) {
  const jobs = new OrderedJobs(job, onRange);
  const rangeBytes = job.tools.rangeBytes ?? rangeBytesFor(size);
  if (blob && blob.size <= (job.tools.rangeBytes ?? SMALL_FILE_BYTES)) {
    jobs.add({ file: blob });
  } else if (blob) {
    job.preview.probe(blob);
    readBlob(blob, rangeBytes, jobs, job.helpers);
  } else if (blocks) {
    await job.tools.importer.use((wasm) =>
      readStream(blocks, new RangeCutter(wasm, rangeBytes, 0), jobs, job),
    );
  }
  await Promise.all(jobs.running);
}
