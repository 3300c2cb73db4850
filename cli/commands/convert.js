import { extname, resolve } from 'node:path';
import { EXPORT_FORMATS } from '../../web/loader/export-formats.js';
import { Failure, UsageError } from '../failure.js';
import { copyWhole, isSameFile, statOf } from '../files/disk.js';
import { expandPaths } from '../files/models.js';
import { outlyingSideFiles, withSideFiles } from '../files/side-files.js';
import { describeWarning } from '../reports/results.js';
import { settingOf, TIMEOUT_FLAG } from '../studio/setting.js';
import { inStudio } from '../studio/studio.js';
import { printable } from '../terminal.js';

/** @import { ExportFormat } from '../../web/loader/export-formats.js' */

/** @param {string} output */
function formatOf(output) {
  const [format] =
    Object.entries(EXPORT_FORMATS).find(
      ([, { ending }]) => ending === extname(output).toLowerCase(),
    ) ?? [];
  if (format) return /** @type {ExportFormat} */ (format);
  throw new UsageError('Name the result with -o OUT.glb, OUT.stl, OUT.ply, or OUT.zip for OBJ.');
}

/** @param {string} output @param {string[]} named */
async function guardInputs(output, named) {
  const existing = statOf(output);
  if (!existing) return;
  if (!existing.isFile()) throw new UsageError(`${output} is not a file.`);
  const inputs = await withSideFiles(named, new AbortController().signal);
  const victim = inputs.find((input) => isSameFile(input, output));
  if (victim) throw new UsageError(`Writing ${output} would overwrite the input ${victim}.`);
}

/**
 * With "../", a stranger's model can have any image or buffer on the disk copied into the result.
 * @param {string[]} files @param {string[]} paths As on the command line.
 */
async function warningsOfOutliers(files, paths) {
  const folders = paths.map((path) => resolve(path));
  const outliers = await outlyingSideFiles(files, folders, new AbortController().signal);
  return outliers.map((file) => `${file} is outside the model's folder, and may be in the result.`);
}

/** @type {import('../arguments.js').Command} */
export const convert = {
  summary: 'Saves a model in another format',
  usage: 'FILE... -o OUT',
  flags: {
    output: {
      value: 'FILE',
      short: 'o',
      help: 'The file to write: .glb, .stl, .ply, or .zip for OBJ',
    },
    upright: { help: "Turns the model to the format's up axis" },
    strict: { help: 'Writes nothing if there is a warning' },
    timeout: TIMEOUT_FLAG,
  },

  async run(request) {
    const { paths, switches, values } = request;
    if (!paths.length) throw new UsageError('Name a model to convert.');
    const { output = '' } = values;
    const order = { format: formatOf(output), upright: switches.has('upright') };
    const files = expandPaths(paths);
    await guardInputs(output, files);

    await inStudio(settingOf(request), async (studio) => {
      const result = await studio.convert(files, order);
      if ('fault' in result) throw new Failure(result.fault.message);
      const warnings = [
        ...(await warningsOfOutliers(files, paths)),
        ...result.report.warnings.map(describeWarning),
        ...result.warnings.map(({ message }) => `${output}: ${message}`),
      ];
      for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
      if (warnings.length && switches.has('strict'))
        throw new Failure(`${output} was not written, because of --strict.`);
      copyWhole(result.path, output);
    });
  },
};
