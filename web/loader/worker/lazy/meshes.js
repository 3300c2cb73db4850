// The reader of STL and PLY, bundled apart. Their C is in toolkit.wasm.
import { Pieces } from '../meshes/pieces.js';
import { readPly } from '../meshes/ply.js';
import { readStl } from '../meshes/stl.js';
import { Tape } from '../meshes/tape.js';

export { dress } from '../meshes/dress.js';
export { callOnPiece } from '../meshes/pieces.js';
export { prepare } from '../meshes/rehearsal.js';
export { WORDING } from '../meshes/wording.js';

/** @type {import('../reader-types.js').Reader['read']} */
export async function read(kit) {
  const { content, job } = kit;
  const tape = new Tape(content);
  try {
    const reading = { ...kit, tape, pieces: await Pieces.open(kit) };
    const summary = (await readPly(reading)) ?? (await readStl(reading));
    if (summary) {
      await tape.runOut(job.signal);
      return summary;
    }
    if (!/^(text|utf)/.test(content.kind)) throw kit.refuseKind(content.kind, job.path);
  } catch (error) {
    tape.close();
    throw error;
  }
  content.blocks &&= tape.rest();
  return undefined;
}
