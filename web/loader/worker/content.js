// Gets at the bytes of a file, whether it is local, a download, in a zip, gzipped or in UTF-16.
import { LIMITS, sizeText } from './limits.js';
import { refusal } from './problems.js';
import { chooseReader } from './readers.js';

/** @import { Entry } from './file-set.js' */
/** @import { Opening } from './open.js' */
/** @typedef {ReadableStream<Uint8Array<ArrayBuffer>>} Bytes */
/**
 * The bytes of a model or an MTL file. Text is in a single-byte encoding or UTF-8.
 * @typedef {object} Content
 * @property {string} kind What pl_sniff calls it.
 * @property {import('./reader-types.js').ReaderName} [reader] Of a model that may be no OBJ.
 * @property {Blob} [blob] If it can be read in any order.
 * @property {AsyncIterable<Uint8Array<ArrayBuffer>>} [blocks] Otherwise.
 * @property {number} size As far as is known; else 0.
 * @property {() => number} storedSize Once it has been read.
 * @property {TextDecoder} decoder For its names.
 */

const SNIFF_BYTES = 1024;

/**
 * @param {Bytes} stream
 * @param {(error: any) => unknown} reword
 * @param {(size: number) => void} [onBlock] May throw.
 */
async function* blocksOf(stream, reword, onBlock) {
  const reader = stream.getReader();
  try {
    for (let read; !(read = await reader.read()).done; yield read.value)
      onBlock?.(read.value.length);
  } catch (/** @type {any} */ error) {
    throw error.warning || error.name === 'AbortError' ? error : reword(error);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** @param {AsyncGenerator<Uint8Array<ArrayBuffer>>} blocks @returns {Bytes} */
const streamOf = (blocks) =>
  new ReadableStream({
    async pull(controller) {
      const { done, value } = await blocks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void blocks.return(undefined),
  });

/**
 * The one place where a file is fetched. It names the origin before anything else of the answer
 * can reach the page.
 * @param {Opening} opening
 * @param {Entry} entry
 */
async function download({ signal, credentials, emit }, { url = '', path }) {
  const fail = (/** @type {string} */ detail) => refusal('download-failed', { file: path, detail });
  const response = await fetch(url, { signal, credentials }).catch((error) => {
    // A redirect may have led anywhere, and the browser does not say.
    emit({ type: 'origin', origin: 'null' });
    throw signal.aborted ? error : fail('no answer that this page may read');
  });
  emit({ type: 'origin', origin: new URL(response.url || url).origin });
  if (!response.ok) {
    response.body?.cancel();
    throw fail(`HTTP ${response.status}`);
  }
  return response;
}

/**
 * The bytes as they are stored, or as a zip unpacks them.
 * @param {Opening} opening
 * @param {Entry} entry
 * @param {number} limit
 */
async function openStored(opening, entry, limit) {
  const file = entry.path;
  let [stream, size] = [entry.blob?.stream(), entry.blob?.size ?? 0];
  let reword = (/** @type {any} */ error) => error;
  if (entry.zipped) {
    checkUnpacked(file, entry.zipped.size, entry.zipped.packedSize, limit);
    [stream, size] = [entry.zipped.stream(), entry.zipped.size];
    reword = (error) => refusal('archive-damaged', { file, detail: error.message });
  } else if (!stream) {
    const response = await download(opening, entry);
    entry.url = response.url || entry.url; // Side files follow a redirect.
    stream = response.body ?? new Blob().stream();
    if (!response.headers.has('content-encoding'))
      size = Number(response.headers.get('content-length'));
    reword = () => refusal('download-cut', { file });
  }
  checkUnpacked(file, size, size, limit);
  opening.meter.expect(entry.id, size || null);
  const stored = { size, read: 0 };
  const blocks = blocksOf(stream, reword, (count) => {
    stored.read += count;
    checkUnpacked(file, stored.read, entry.zipped?.packedSize ?? stored.read, limit);
    opening.meter.advance(entry.id, count);
  });
  return { stored, blocks };
}

/** @param {string} file @param {number} size @param {number} packedSize @param {number} limit */
function checkUnpacked(file, size, packedSize, limit) {
  if (size > limit) throw refusal('too-large', { file, detail: sizeText(limit) });
  if (size > LIMITS.packingRatioFrom && size > LIMITS.packingRatio * packedSize)
    throw refusal('packed-too-tightly', { file });
}

/**
 * Tells what the blocks are, and gives them all back.
 * @param {Opening} opening
 * @param {AsyncGenerator<Uint8Array<ArrayBuffer>>} blocks
 */
async function sniffBlocks(opening, blocks) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const first = [];
  /** @type {Uint8Array[]} */
  const head = [];
  for (
    let wanted = SNIFF_BYTES, next;
    wanted > 0 && !(next = await blocks.next()).done;
    wanted -= next.value.length
  ) {
    first.push(next.value);
    head.push(next.value.subarray(0, wanted));
  }
  const { kind } = await opening.tools.importer.call('sniff_file', { head });
  async function* again() {
    try {
      yield* first;
      yield* blocks;
    } finally {
      blocks.return(undefined);
    }
  }
  return { kind, blocks: again() };
}

/** Whether the content is a stand-in for a file that never arrived. @param {string} kind */
export const isPlaceholder = (kind) => ['empty', 'lfs', 'html'].includes(kind);

/** @param {string} kind From pl_sniff. @param {string} file */
export function refuseKind(kind, file) {
  if (isPlaceholder(kind) || kind === 'wide-text') return refusal(kind, { file });
  return refusal('unsupported-format', {
    file,
    detail: kind === 'binary' ? 'binary data of an unknown kind' : kind,
  });
}

/**
 * @param {Opening} opening
 * @param {Entry} entry
 * @param {number} limit The most bytes that it may have, unpacked.
 * @param {boolean} [isModel]
 * @returns {Promise<Content>}
 */
export async function openContent(opening, entry, limit, isModel) {
  const { blob, path: file } = entry;
  const chosen = new TextDecoder(opening.encoding);
  const isWide = chosen.encoding.startsWith('utf-16');
  const isUtf16 = (/** @type {string} */ kind) =>
    kind.startsWith('utf-16') || (kind === 'wide-text' && isWide);
  const describe = (/** @type {string} */ kind) => ({
    kind,
    reader:
      isModel && !isPlaceholder(kind) && !kind.endsWith('zip')
        ? chooseReader(kind, file)
        : undefined,
    decoder: kind.startsWith('utf') || isWide ? new TextDecoder() : chosen,
  });
  const isPlain = (/** @type {string} */ kind) =>
    kind === 'text' || kind === 'utf-8' || (describe(kind).reader && !isUtf16(kind));
  if (blob) {
    checkUnpacked(file, blob.size, blob.size, limit);
    const kind = await opening.sniff(blob);
    if (isPlain(kind))
      return { ...describe(kind), blob, size: blob.size, storedSize: () => blob.size };
  }

  const { stored, blocks: storedBlocks } = await openStored(opening, entry, limit);
  let { kind, blocks } = await sniffBlocks(opening, storedBlocks);
  let { size } = stored;
  if (kind === 'gzip') {
    let unpacked = 0;
    const inflated = streamOf(blocks).pipeThrough(new DecompressionStream('gzip'));
    const reword = (/** @type {Error} */ error) =>
      refusal('archive-damaged', { file, detail: error.message });
    const check = (/** @type {number} */ count) =>
      checkUnpacked(file, (unpacked += count), stored.read, limit);
    ({ kind, blocks } = await sniffBlocks(opening, blocksOf(inflated, reword, check)));
    size *= 4;
  }
  if (isUtf16(kind)) {
    const text = streamOf(blocks).pipeThrough(
      new TextDecoderStream(kind === 'wide-text' ? chosen.encoding : kind),
    );
    blocks = blocksOf(text.pipeThrough(new TextEncoderStream()), (error) => error);
  } else if (!isPlain(kind)) {
    storedBlocks.return(undefined);
    throw Object.assign(refuseKind(kind, file), { isArchive: kind === 'zip' && !entry.zipped });
  }
  return {
    ...describe(kind),
    blocks,
    size,
    storedSize: () => entry.zipped?.packedSize ?? stored.read,
  };
}

/** @param {AsyncIterable<Uint8Array<ArrayBuffer>>} blocks */
export async function collect(blocks) {
  const parts = [];
  for await (const block of blocks) parts.push(block);
  return new Blob(parts);
}

/**
 * All of a file, as it is.
 * @param {Opening} opening
 * @param {Entry} entry
 * @param {number} limit
 */
export async function readWhole(opening, entry, limit) {
  entry.blob ??= await collect((await openStored(opening, entry, limit)).blocks);
  checkUnpacked(entry.path, entry.blob.size, entry.blob.size, limit);
  return entry.blob;
}
