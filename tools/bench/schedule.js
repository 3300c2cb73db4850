import { RECIPES, SUITES } from './models/catalog.js';
import { generatedModel } from './models/generated.js';
import { realModels } from './models/real.js';
import { VIEWERS } from './viewers.js';

/**
 * @typedef {object} Heat One model, and the viewers that race on it.
 * @property {string} name
 * @property {string[]} viewers
 * @property {() => Promise<import('./models/generated.js').Model>} obtain
 */

/**
 * @param {import('./options.js').Options} options
 * @param {string} cacheFolder
 * @returns {Heat[]}
 */
export function schedule(options, cacheFolder) {
  const everyone = options.viewers ?? Object.keys(VIEWERS);
  const groups = [
    ...options.suites.map((suite) => SUITES[suite]),
    { models: options.models, peers: true },
  ];
  const generated = [...new Set(groups.flatMap(({ models }) => models))].map((name) => {
    const wantsPeers =
      options.viewers || groups.some(({ peers, models }) => peers && models.includes(name));
    // The peers are only ever handed plain files.
    const withPeers = wantsPeers && !RECIPES[name].delivery;
    // Of the peers' pages, only that of three.js reads other formats.
    const races = (/** @type {string} */ viewer) =>
      viewer === 'plinth' || (withPeers && (viewer === 'three' || !RECIPES[name].format));
    return {
      name,
      viewers: everyone.filter(races),
      obtain: () => generatedModel(name, cacheFolder),
    };
  });
  const real = options.paths.flatMap(realModels).map((model) => ({ ...model, viewers: everyone }));
  return [...generated, ...real].filter(({ viewers }) => viewers.length > 0);
}
