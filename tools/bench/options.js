import { parseArgs } from 'node:util';
import { RECIPES, SUITES } from './models/catalog.js';
import { SCENARIOS } from './scenarios/features.js';
import { VIEWERS } from './viewers.js';

/** @typedef {ReturnType<typeof readOptions>} Options */

const USAGE = `Usage: bench.js [FLAG...] [OBJ_FILE_OR_FOLDER...]

  --suite A,B       ${Object.keys(SUITES).join(', ')}
  --models A,B      ${Object.keys(RECIPES).join(', ')}
  --scenarios A,B   all, or ${Object.keys(SCENARIOS).join(', ')}
  --interfaces      time each feature through each interface on the models, in place of the race
  --viewers A,B     ${Object.keys(VIEWERS).join(', ')} (all, but Plinth alone for scaling, untuned and huge-formats)
  --runs N          runs to take the median of (3)
  --timeout S       seconds that one run may take (180)
  --site DIR        a built site to measure, in place of building one
  --out DIR         where results.json and screenshots go (build/bench)
  --cache DIR       where generated models are kept (models, under --out)
  --screenshots     save each run's picture
  --generate-only   make the models and measure nothing

The browser is $CHROMIUM, or chromium on PATH; its flags are $CHROMIUM_FLAGS, or software GL.`;

/** Reads the command line. Exits after --help, and with status 2 after wrong usage. */
export function readOptions() {
  try {
    return parse();
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
    process.exit(2);
  }
}

function parse() {
  const { values, positionals: paths } = parseArgs({
    allowPositionals: true,
    options: {
      suite: { type: 'string' },
      models: { type: 'string' },
      scenarios: { type: 'string' },
      interfaces: { type: 'boolean' },
      viewers: { type: 'string' },
      runs: { type: 'string', default: '3' },
      timeout: { type: 'string', default: '180' },
      site: { type: 'string' },
      out: { type: 'string' },
      cache: { type: 'string' },
      screenshots: { type: 'boolean' },
      'generate-only': { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const nothingChosen = !values.suite && !values.models && !values.scenarios && paths.length === 0;
  return {
    paths,
    suites: namesIn(nothingChosen ? 'default' : values.suite, SUITES, 'suite') ?? [],
    models: namesIn(values.models, RECIPES, 'model') ?? [],
    scenarios:
      values.scenarios === 'all'
        ? Object.keys(SCENARIOS)
        : (namesIn(values.scenarios, SCENARIOS, 'scenario') ?? []),
    interfaces: values.interfaces,
    viewers: namesIn(values.viewers, VIEWERS, 'viewer'),
    runs: countOf(values.runs, '--runs'),
    timeoutSeconds: countOf(values.timeout, '--timeout'),
    site: values.site,
    out: values.out,
    cache: values.cache,
    screenshots: values.screenshots,
    generateOnly: values['generate-only'],
  };
}

/**
 * @param {string | undefined} list
 * @param {object} known
 * @param {string} kind
 */
function namesIn(list, known, kind) {
  const names = list?.split(',');
  const unknown = names?.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined) throw new Error(`There is no ${kind} "${unknown}"`);
  return names;
}

/**
 * @param {string} text
 * @param {string} flag
 */
function countOf(text, flag) {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${flag} takes a whole number above zero`);
  return Number(text);
}
