import { withoutRotation } from '../images.js';
import { unreadable } from './wording.js';

/**
 * Its file, read now: a Blob that only referred to it would fail later, if it has changed on disk.
 * @param {import('./types.js').SourceImage} image
 */
export const copyImage = ({ blob, info, path }) =>
  withoutRotation(blob, info)
    .arrayBuffer()
    .then(
      (bytes) => new Blob([bytes], { type: `image/${info.format.toLowerCase()}` }),
      () => Promise.reject(unreadable(path)),
    );
