import { join, relative, sep } from 'node:path';
import { UsageError } from '../failure.js';
import { isBelow, writeOutput } from '../files/disk.js';
import { expandPaths } from '../files/models.js';
import { contactSheet, thumbnailNamer } from '../reports/contact-sheet.js';
import { junitXml } from '../reports/junit.js';
import { judge, summarize } from '../reports/results.js';
import { resultLines, summaryLine } from '../reports/text.js';
import { pictureFlags, settingOf } from '../studio/setting.js';
import { inStudio } from '../studio/studio.js';
import { showStatus } from '../terminal.js';

/** @import { Command, Request } from '../arguments.js' */
/** @import { Result } from '../reports/results.js' */

/** They take time, and make no picture less blank. */
const WITHOUT_SHADOWS = { shadows: false, groundShadow: false, ambientOcclusion: false };

/** @param {string} file */
const displayName = (file) =>
  (isBelow(file, '.') ? relative('.', file) : file).replaceAll(sep, '/');

/** @param {Request} request @param {(text: string) => void} print */
function checkEach(request, print) {
  const { thumbnails } = request.values;
  const files = expandPaths(request.paths);
  const nameThumbnail = thumbnailNamer();
  const options = { ...(!thumbnails && WITHOUT_SHADOWS), ...request.options };
  return inStudio(settingOf({ ...request, options }), async (studio) => {
    /** @type {Result[]} */
    const results = [];
    for (const [index, path] of files.entries()) {
      const [file, progress] = [displayName(path), `[${index + 1}/${files.length}]`];
      showStatus(`${progress} ${file}`);
      const start = performance.now();
      const { error, report, png } = await studio.shoot([path]).finally(() => showStatus(''));
      const milliseconds = Math.round(performance.now() - start);

      const thumbnail = thumbnails && png ? nameThumbnail(path) : null;
      if (thumbnail && png) writeOutput(join(thumbnails, thumbnail), png);
      const verdict = judge(error, report, request.switches.has('strict'));
      const result = { file, ...verdict, error, report, thumbnail, milliseconds };
      print(`${progress} ${resultLines(result)}`);
      results.push(result);
    }
    return results;
  });
}

/** @type {Command} */
export const check = {
  summary: 'Opens and draws each model, and fails if one is refused or draws blank',
  usage: 'FILE_OR_FOLDER...',
  flags: {
    strict: { help: 'Fail for a warning too' },
    json: { help: 'Print the results as JSON' },
    junit: { value: 'FILE', help: 'Write the results as JUnit XML' },
    thumbnails: {
      value: 'DIR',
      help: 'Write a picture of each model, and index.html with them all',
    },
    ...pictureFlags('256x256'),
  },

  async run(request) {
    if (!request.paths.length) throw new UsageError('Name the files or folders to check.');
    const { junit, thumbnails } = request.values;
    const wantsJson = request.switches.has('json');
    const print = wantsJson ? console.error : console.log;

    const start = performance.now();
    const models = await checkEach(request, print);
    const run = summarize(models, Math.round(performance.now() - start));

    print(`\n${summaryLine(run)}`);
    if (wantsJson) console.log(JSON.stringify(run, null, 2));
    if (junit) writeOutput(junit, junitXml(run));
    if (thumbnails) writeOutput(join(thumbnails, 'index.html'), contactSheet(run));
    if (!run.passed) process.exitCode = 1;
  },
};
