// Reads Bézier patches: .bpt files, and the free-form statements that the OBJ reader set aside.
// The page makes their triangles, so that it can make them again at another level.

/** @import { PatchSet } from '../../types.js' */
/** @import { Range } from '../ledger.js' */
/** @import { Reader, ReadKit } from '../reader-types.js' */
/** @typedef {Pick<Range, 'freeForm' | 'weights'> & { styles: Uint32Array, bases: number[], linesBefore: number }} Aside */

/** Room for the most control points, written at full length. */
const MOST_BYTES = 128 * 2 ** 20;
const AS_POLYGONS = 'Export the model as polygons.';
const COMPLETE = 'Check that the file is complete.';

/** @type {Reader['WORDING']} */
export const WORDING = {
  'too-many-patches': [
    'The patches have more than the limit of 2,000,000 control points',
    'Split the model, or export it as polygons.',
  ],
  'patch-degree': [
    'Expected the degree of a patch, from 1 to 20, but found "$1"',
    'Start each patch with its two degrees, such as "3 3".',
  ],
  'patch-cut': ['Left out a patch that the file ends within', COMPLETE],
  'patch-count': ['The file does not hold the $1 patches that it starts by promising', COMPLETE],
  'free-form': ['Free-form surfaces of the type $1 are not supported, only bezier', AS_POLYGONS],
  'free-form-curve': ['Free-form curves ($1) are not supported', 'Export them as lines.'],
  'free-form-trim': ['Trimming ($1) is not supported, so a surface is drawn whole', AS_POLYGONS],
  'surface-type': ['Left out a surface with no cstype before it', 'Add "cstype bezier".'],
  'surface-degree': [
    'Left out a surface that lacks two degrees from 1 to 20',
    'Add a line such as "deg 3 3" before it.',
  ],
  'surface-range': [
    'Left out a surface whose parm values do not rise, or whose range holds none of it',
    'Correct its surf and parm lines.',
  ],
  'surface-size': [
    'Left out a surface whose number of control points does not fit its deg and parm',
    'Give it degree × segments + 1 of them in each direction.',
  ],
  'surface-weight': [
    'Left out a rational surface with a weight that is not from 0.000001 to 1,000,000',
    AS_POLYGONS,
  ],
  'surface-uv': [
    'A texture coordinate of a surface is absent or not finite, so its parameters are used instead',
    COMPLETE,
  ],
};

/**
 * What the toolkit's reply adds to the summary.
 * @param {ReadKit} kit
 * @param {string} name
 * @param {object} request
 * @returns {Promise<{ patches?: PatchSet, hasUvs?: boolean }>}
 */
async function readPatches({ job }, name, request) {
  const { notes, count, batches } = await job.tools.toolkit.call(name, request);
  job.problems.addNotes(notes, job.path, 0);
  if (!count) return {};
  job.emit({ type: 'needs-full' });
  return { patches: { count, batches }, hasUvs: true };
}

/** @type {Reader['read']} */
export async function read(kit) {
  const { content, job, refusal } = kit;
  job.up = 'z';
  const tooLarge = () => refusal('too-large', { file: job.path, detail: '128 MiB for .bpt' });
  if (content.blob && content.blob.size > MOST_BYTES) throw tooLarge();
  /** @type {(ArrayBuffer | Uint8Array)[]} */
  const text = content.blob ? [await content.blob.arrayBuffer()] : [];
  let size = 0;
  for await (const block of content.blocks ?? []) {
    if ((size += block.length) > MOST_BYTES) throw tooLarge();
    text.push(block);
  }
  return readPatches(kit, 'read_bpt', { text });
}

/** @param {ReadKit} kit Whose `attributes` are complete. @param {Aside[]} asides For each range. */
export function readFreeForm(kit, asides) {
  const queue = asides.values();
  return readPatches(kit, 'read_free_form', {
    count: asides.length,
    next() {
      const aside = /** @type {Aside} */ (queue.next().value);
      return { ...aside, bases: Uint32Array.from(aside.bases) };
    },
    gather: (/** @type {{ citations: ArrayBuffer }} */ { citations }) =>
      kit.attributes.gather(new Uint32Array(citations)),
  });
}
