import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { inflateRawSync } from 'node:zlib';
import * as fc from 'fast-check';
import { deflatePiece, deflaterOn } from '../../web/loader/worker/export/deflating.js';
import { checkProperty } from '../support/properties.js';

const deflate = (pieces, run) =>
  buffer(ReadableStream.from(pieces).pipeThrough(new (deflaterOn({ size: 2, run }))()));

/** Deflate's window and its largest stored block are where a piece's end could go wrong. */
const lengths = fc.oneof(
  fc.integer({ min: 1, max: 200_000 }),
  fc
    .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: -3, max: 3 }))
    .map(([windows, more]) => windows * 32768 + more),
);

/** From one repeated byte to noise that cannot be packed. */
const pieces = fc
  .tuple(lengths, fc.constantFrom(0, 1, 15, 255), fc.nat())
  .map(([outputLength, mask, seed]) =>
    Uint8Array.from(
      createHash('shake128', { outputLength }).update(`${seed}`).digest(),
      (byte) => byte & mask,
    ),
  );

test('pieces join into one stream, in whatever order they are finished', () =>
  checkProperty(40, fc.array(pieces, { maxLength: 7 }), async (given) => {
    const run = async (job, request) => {
      await setTimeout(request.piece.byteLength % 5);
      return deflatePiece(request, { release() {} });
    };
    assert.ok(inflateRawSync(await deflate(given, run)).equals(Buffer.concat(given)));
  }));

test('a helper that fails ends the stream with its error', async () => {
  const given = Array.from({ length: 9 }, () => Uint8Array.of(1));
  const run = () => Promise.reject(new RangeError('Out of memory'));
  await assert.rejects(deflate(given, run), RangeError);
});
