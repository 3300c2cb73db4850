import { createReadStream } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { finished } from 'node:stream/promises';
import { BROWSER_FLAGS } from './browser.js';
import { compare, summarize } from './comparison.js';
import { timeInterfaces } from './interfaces.js';
import { measure, SETTLE_MS, VIEWPORT } from './measure.js';
import { formatInterfaces, formatReport, formatScenarios } from './report.js';
import { Lab } from './scenarios/lab.js';
import { runScenarios } from './scenarios/run.js';
import { schedule } from './schedule.js';
import { startServer } from './server.js';

/** @import { ModelResult } from './comparison.js' */
/** @import { Run } from './measure.js' */
/** @import { Options } from './options.js' */

/**
 * Runs what the options ask for, prints the tables and writes results.json. The exit status
 * becomes 1 if Plinth failed on a model; a peer's failure is only a result.
 * @param {Options} options
 * @param {{ pages: string, site: string, out: string, command: string }} paths
 */
export async function race(options, { pages, site, out, command }) {
  const models = resolve(options.cache ?? join(out, 'models'));
  const heats = schedule(options, models);
  if (options.generateOnly) {
    for (const heat of heats) await heat.obtain();
    return;
  }

  /** @type {ModelResult[]} */
  const results = [];
  const machine = {
    cores: availableParallelism(),
    cpu: cpus()[0]?.model,
    browserFlags: BROWSER_FLAGS,
    viewport: VIEWPORT,
    settleMs: SETTLE_MS,
    packages: JSON.parse(await readFile(join(pages, 'versions.json'), 'utf8')),
  };
  /** @type {Run['environment']} */
  let environment;
  const jsonPath = join(out, 'results.json');
  await mkdir(out, { recursive: true });
  const server = await startServer({ pages, site, models });
  const lab = new Lab(server.origin, { pages, site, models });
  try {
    for (const { name, viewers, obtain } of heats) {
      const model = await obtain();
      await warmFileCache(model.files);
      if (options.interfaces) {
        console.log(`${formatInterfaces(name, await timeInterfaces(lab, command, model.files))}\n`);
        continue;
      }
      /** @type {Record<string, Run[]>} */
      const runs = Object.fromEntries(viewers.map((viewer) => [viewer, []]));
      // The viewers take turns, so that a slow spell of the machine falls on all of them.
      for (let round = 1; round <= options.runs; round++) {
        for (const viewer of viewers.filter((each) => !runs[each].at(-1)?.failure)) {
          const picture = `${name.replace(/[\\/]/g, '_')}.${viewer}.${round}.png`;
          const { environment: seen, ...run } = await measure({
            pageUrl: `${server.origin}/viewer/${viewer}`,
            model,
            modelUrl: model.byUrl ? `/models/${relative(models, model.files[0])}` : undefined,
            timeoutSeconds: options.timeoutSeconds,
            screenshotPath: options.screenshots ? join(out, 'screenshots', picture) : undefined,
          });
          environment ??= seen;
          runs[viewer].push(run);
          const outcome = run.failure ?? `${run.figures.loadMs?.toFixed(0)} ms`;
          console.error(`${name}, ${viewer}, run ${round}: ${outcome}`);
        }
      }
      results.push(compare(name, model.modelBytes, runs));
      // Written after every model, so that an interrupted race keeps what it has.
      const record = { ...machine, ...environment, summary: summarize(results), results };
      await writeFile(jsonPath, `${JSON.stringify(record, null, 2)}\n`);
    }
    if (options.scenarios.length > 0) {
      const rows = await runScenarios(lab, options.scenarios, options.runs);
      await writeFile(join(out, 'scenarios.json'), `${JSON.stringify(rows, null, 2)}\n`);
      console.log(`${formatScenarios(rows)}\n`);
    }
  } finally {
    server.close();
  }

  if (results.length === 0) return;
  const { browser = 'unknown', renderer = 'unknown renderer' } = environment ?? {};
  console.log(`Chromium ${browser}; ${renderer}; ${machine.cores} cores; runs: ${options.runs}\n`);
  console.log(`${formatReport(results)}\n\nWrote ${jsonPath}`);
  if (results.some(({ viewers }) => viewers.plinth?.failure)) process.exitCode = 1;
}

/**
 * Reads files once, so that the first viewer does not pay for the disk.
 * @param {string[]} files
 */
async function warmFileCache(files) {
  for (const file of files)
    await finished(createReadStream(file, { highWaterMark: 1 << 22 }).resume());
}
