// The warnings and refusals that only STL and PLY have. docs/formats.md lists the same codes.

const COPY_AGAIN = 'Copy or download it again.';
const EXPORT_AGAIN = 'Export the model again.';

/** @type {Record<string, [cause: string, remedy: string]>} */
export const WORDING = {
  'cut-short': ['The file is cut short: it has $1 of the $2 that its header counts', COPY_AGAIN],
  'extra-data': ['Skipped what follows the data that the header counts', EXPORT_AGAIN],
  'stl-count': ['The header counts $1 triangles, but the file has $2; all were read', EXPORT_AGAIN],
  'stl-unended': ['The file does not end with "endsolid", so it may be cut short', COPY_AGAIN],
  'unknown-word': ['Skipped text that is not STL: "$1"', EXPORT_AGAIN],
  'ply-header': ['The PLY header lacks or garbles the line "$1"', EXPORT_AGAIN],
  'ply-unended': ['The PLY header has no "end_header" in the first $1', COPY_AGAIN],
  'ply-layout': [
    'This line has too few or too many numbers for one record, and neither the lines nor the numbers add up to what the header counts',
    'Check that the file is complete, or export it as binary PLY.',
  ],
  'ply-element': [
    'Skipped the element "$1", which is repeated or lacks its coordinates or vertex indices',
    EXPORT_AGAIN,
  ],
  'gaussian-splats': [
    'These are Gaussian splats, and only their centres are drawn, as coloured points',
    'Use a splat viewer to see them as they were trained.',
  ],
};
