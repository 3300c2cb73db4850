// Each scenario times one thing that is done after a load, or that a load has to wait for.
import { startup } from './startup.js';

/** @import { Lab, Row } from './lab.js' */

const FULL_HD = { width: 1920, height: 1080 };

/** @type {Record<string, (lab: Lab) => Promise<Row[]>>} */
export const SCENARIOS = {
  startup,

  async pick(lab) {
    const { longest } = await lab.run('plinth-tasks', 'pick', { model: 'scan-10m' });
    return [{ figure: 'Longest of 40 picks on 10 M triangles, ms', plinth: longest }];
  },

  async hide(lab) {
    const { median, longest } = await lab.run('plinth-tasks', 'hide', { model: 'cad-10k-parts' });
    return [
      { figure: 'Hiding one of 10,000 parts, drawn: median of 40, ms', plinth: median },
      { figure: 'The longest of those, ms', plinth: longest },
    ];
  },

  async inspect(lab) {
    const rows = [];
    for (const model of ['scan-1m', 'scan-10m']) {
      const { perMillion, stall } = await lab.run('plinth-tasks', 'inspect', { model });
      rows.push(
        { figure: `Inspecting ${model}, ms for a million triangles`, plinth: perMillion },
        { figure: `Stall while inspecting ${model}, ms`, plinth: stall },
      );
    }
    return rows;
  },

  async lights(lab) {
    const setting = { model: 'scan-1m', viewport: FULL_HD };
    const ours = await lab.run('plinth-tasks', 'light', setting);
    const theirs = await lab.run('three-tasks', 'light', setting);
    return [
      {
        figure: `Frame of 1 M triangles, 256 lights (three.js: ${theirs.lights}), 1920×1080, ms`,
        plinth: ours.median,
        three: theirs.median,
      },
    ];
  },

  async tessellation(lab) {
    const { median, longest } = await lab.run('plinth-tasks', 'tessellate');
    return [
      { figure: "Changing the teapot's level, drawn: median of 1 to 64, ms", plinth: median },
      { figure: 'The longest of those, ms', plinth: longest },
    ];
  },

  async delivery(lab) {
    const downloaded = await lab.run('delivery', 'download', { model: 'url' });
    const inflated = await lab.run('delivery', 'inflate', { model: 'gz' });
    return [
      { figure: 'The browser alone: downloading scan-1m, ms', plinth: downloaded.milliseconds },
      { figure: 'The browser alone: inflating scan-1m, ms', plinth: inflated.milliseconds },
    ];
  },
};
