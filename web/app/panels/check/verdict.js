// An inspection in plain words.
import { CircleCheck, CircleX, Info, TriangleAlert } from 'lucide';
import { plural } from '../../text.js';
import { callout } from '../../views/controls.js';

/** @import { InspectionResult, VolumeDoubt } from '../../../element/full/inspection/types.js' */

/** @type {Record<VolumeDoubt, string>} */
const DOUBTS = {
  'no-faces': 'there are no faces',
  holes: 'the surface is open',
  'non-manifold': 'some edges have more than two faces',
  'one-sided': 'a surface has only one side',
  flipped: 'the faces disagree about which side is out',
  overlap: 'bodies may overlap, and then count twice',
};

/** @param {(string | 0 | false)[]} items */
const listOf = (items) => new Intl.ListFormat('en-GB').format(items.filter(Boolean).map(String));

/** @param {InspectionResult} result */
export const describeDoubts = ({ volumeDoubts }) =>
  `The volume is unreliable: ${listOf(volumeDoubts.map((doubt) => DOUBTS[doubt]))}.`;

/** @param {InspectionResult} result */
export function verdict(result) {
  const { holes, nonManifoldEdges, flippedFaces, insideOutShells, shells } = result;
  if (!shells) return callout('plain', Info, 'Nothing to print', 'No faces are shown.');
  if (!result.watertight) {
    const leaks = listOf([
      holes && plural(holes, 'hole'),
      nonManifoldEdges && plural(nonManifoldEdges, 'non-manifold edge'),
      result.volumeDoubts.includes('one-sided') && 'a one-sided surface',
    ]);
    return callout(
      'bad',
      CircleX,
      'Not watertight',
      `It has ${leaks}. A slicer would have to guess what is inside.`,
    );
  }
  if (insideOutShells) {
    const which = insideOutShells < shells ? `${insideOutShells} of its ${shells} shells` : 'it';
    return callout(
      'warning',
      TriangleAlert,
      'Inside out',
      `It is watertight, but the faces of ${which} point inwards. Reverse them before printing.`,
    );
  }
  if (flippedFaces)
    return callout(
      'warning',
      TriangleAlert,
      'Watertight, with flipped faces',
      `Reverse ${plural(flippedFaces, 'face')} before printing.`,
    );
  return callout(
    'good',
    CircleCheck,
    'Watertight',
    'The surface is closed, and every face points outwards.',
  );
}
