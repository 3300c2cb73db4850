import { Failure, UsageError } from '../failure.js';
import { writeOutput } from '../files/disk.js';
import { expandPaths } from '../files/models.js';
import { describeWarning } from '../reports/results.js';
import { pictureFlags, settingOf } from '../studio/setting.js';
import { inStudio } from '../studio/studio.js';
import { printable } from '../terminal.js';

/** @type {import('../arguments.js').Command} */
export const render = {
  summary: 'Saves a picture of a model',
  usage: 'FILE... -o OUT.png',
  flags: {
    output: { value: 'FILE', short: 'o', help: 'The PNG file to write' },
    ...pictureFlags('1280x720'),
  },

  async run(request) {
    const { output = '' } = request.values;
    if (!request.paths.length) throw new UsageError('Name a model to render.');
    // The ending also guards against a slip that would overwrite a model.
    if (!/\.png$/i.test(output)) throw new UsageError('Name the picture with -o OUT.png.');
    const files = expandPaths(request.paths);
    const { error, report, png } = await inStudio(settingOf(request), (studio) =>
      studio.shoot(files),
    );
    for (const warning of report?.warnings ?? [])
      console.error(`warning: ${printable(describeWarning(warning))}`);
    if (png) writeOutput(output, png);
    if (error) throw new Failure(error.message);
  },
};
