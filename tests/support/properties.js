import * as fc from 'fast-check';

/** Seeded, so that a run repeats. PROPERTY_SEED and PROPERTY_EFFORT search further. */
export function checkProperty(runs, ...arbitrariesAndCheck) {
  const { PROPERTY_SEED = 1, PROPERTY_EFFORT = 1 } = process.env;
  return fc.assert(fc.asyncProperty(...arbitrariesAndCheck), {
    seed: Number(PROPERTY_SEED),
    numRuns: runs * PROPERTY_EFFORT,
    includeErrorInReport: true,
  });
}
