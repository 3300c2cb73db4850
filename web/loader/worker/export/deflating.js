// Deflates a stream on all the helpers at once. Each piece ends on a whole byte and in no final
// block, so the pieces join into one Deflate stream.
import { Deflate, deflateSync } from 'fflate';

/** @import { Pool } from '../pool.js' */

export const PIECE_BYTES = 1 << 21;
/** Several times as quick as the browser's one level, for a sixth more bytes. */
export const LEVEL = 1;

/** A LazyJob. @param {{ piece: ArrayBuffer }} request @param {import('../jobs.js').LazyContext} context */
export function deflatePiece({ piece }, { release }) {
  /** @type {Uint8Array[]} */
  const blocks = [];
  const deflate = new Deflate({ level: LEVEL }, (block) => blocks.push(block.slice()));
  deflate.push(new Uint8Array(piece));
  deflate.flush(true);
  release(piece);
  return blocks;
}

/** A stand-in for `CompressionStream('deflate-raw')`, to be given pieces of up to PIECE_BYTES. @param {Pool} pool */
export const deflaterOn = (pool) =>
  class extends TransformStream {
    constructor() {
      /** @type {Promise<Uint8Array[]>[]} */
      const underWay = [];
      /** @type {(controller: TransformStreamDefaultController, most: number) => Promise<void>} */
      const drain = async (controller, most) => {
        while (underWay.length > most)
          for (const block of (await underWay.shift()) ?? []) controller.enqueue(block);
      };
      super({
        transform(bytes, controller) {
          const request = { bundle: 'exporter', job: 'deflatePiece', piece: bytes.slice().buffer };
          // A short piece is the last, so a small file starts no helper.
          const helpers = bytes.length < PIECE_BYTES ? 0 : pool.size;
          const blocks = pool.run('runLazily', request, { helpers, urgent: true });
          blocks.catch(() => {}); // It is never awaited if an earlier piece fails.
          underWay.push(blocks);
          return drain(controller, 2 * pool.size);
        },
        async flush(controller) {
          await drain(controller, 0);
          controller.enqueue(deflateSync(new Uint8Array()));
        },
      });
    }
  };
