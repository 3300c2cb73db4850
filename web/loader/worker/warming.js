// What the lazy readers share of getting ready before a model comes.

/** As many as an idle viewer has ready. */
export const USUAL_HELPERS = 8;

/**
 * Has each of them load a job's code. It goes through the pool, which gives each idle helper one:
 * the pool would not notice a direct call ending.
 * @param {import('./pool.js').Pool} pool
 * @param {object} job A request for `runLazily`.
 */
export const warmHelpers = (pool, job) =>
  Promise.all(
    pool
      .hire(USUAL_HELPERS)
      .map(() => pool.run('runLazily', job, { helpers: USUAL_HELPERS, urgent: true })),
  );
