/** The kinds of fault, in the order of pl_fault in src/analysis/findings.h, with their colours. */
export const FAULT_COLORS = {
  holes: '#f5333f',
  nonManifoldEdges: '#d633e8',
  flippedFaces: '#ff9500',
  degenerateFaces: '#00b8d9',
  insideOutShells: '#7c5cff',
};

/** @typedef {keyof typeof FAULT_COLORS} Fault */

export const FAULTS = /** @type {Fault[]} */ (Object.keys(FAULT_COLORS));
