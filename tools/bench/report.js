import { speedOf, summarize } from './comparison.js';
import { VIEWERS } from './viewers.js';

/** @import { ModelResult } from './comparison.js' */
/** @import { Figures } from './measure.js' */

/** @type {{ figure: keyof Figures, title: string, decimals?: number }[]} */
const COLUMNS = [
  { figure: 'loadMs', title: 'Load ms' },
  { figure: 'stallMs', title: 'Stall ms' },
  { figure: 'memoryMb', title: 'Memory MB' },
  { figure: 'frameMs', title: 'Frame ms', decimals: 1 },
  { figure: 'firstPictureMs', title: 'First ms' },
  { figure: 'simplifyMs', title: 'Simplify ms' },
  { figure: 'orbitFps', title: 'Orbit fps' },
  { figure: 'triangles', title: 'Triangles' },
];

/**
 * The results as Markdown tables that also line up in a terminal.
 * @param {ModelResult[]} results
 */
export function formatReport(results) {
  const summary = summarize(results);
  const header = ['Model', 'Viewer', ...COLUMNS.map(({ title }) => title), 'MB/s'];
  const rows = [...results.flatMap(modelRows), ...ratioRows('geometric mean, 1 M', summary)];
  const sections = [table(header, rows, 2)];

  const failures = results.flatMap(({ model, viewers }) =>
    Object.entries(viewers).flatMap(([viewer, { failure }]) =>
      failure ? `- ${VIEWERS[viewer]} failed on ${model}: ${failure}` : [],
    ),
  );
  if (failures.length > 0) sections.push(failures.join('\n'));

  if (summary.untuned.length > 0) {
    const speeds = summary.untuned.map(({ model, mbPerSecond, shareOfTuned }) => [
      model,
      number(mbPerSecond),
      ratio(shareOfTuned),
    ]);
    speeds.unshift(['tuned models, geometric mean', number(summary.tunedMbPerSecond)]);
    sections.push(table(['Plinth on', 'MB/s', 'Of tuned'], speeds, 1));
  }
  return sections.join('\n\n');
}

/** @param {import('./scenarios/lab.js').Row[]} rows */
export const formatScenarios = (rows) =>
  table(
    ['Scenario', 'Plinth', 'three.js', 'three.js ÷ Plinth'],
    rows.map(({ figure, plinth, three }) => [
      figure,
      number(plinth, 1),
      number(three, 1),
      ratio(three && three / plinth),
    ]),
    1,
  );

/** @param {string} model @param {Record<string, import('./page/interfaces.js').Timings>} faces */
export function formatInterfaces(model, faces) {
  const cell = (/** @type {{ milliseconds?: number, stall?: number }} */ timing = {}) =>
    number(timing.milliseconds) + (timing.stall ? ` (${number(timing.stall)})` : '');
  const rows = Object.keys(faces.element).map((feature) => [
    feature,
    ...Object.values(faces).map((timings) => cell(timings[feature])),
  ]);
  return table([`${model}: ms (stall)`, ...Object.keys(faces)], rows, 1);
}

/** @param {ModelResult} result */
function modelRows(result) {
  const rows = Object.entries(result.viewers).map(([viewer, { medians, failure }], index) => [
    index === 0 ? `${result.model} (${number(result.modelBytes / 1e6, 1)} MB)` : '',
    VIEWERS[viewer],
    ...COLUMNS.map(({ figure, decimals }) =>
      failure && figure === 'loadMs' ? 'failed' : number(medians[figure], decimals),
    ),
    number(speedOf(result, viewer)),
  ]);
  return [...rows, ...ratioRows('', result)];
}

/**
 * @param {string} label
 * @param {{ againstBest: Figures, againstThree: Figures }} ratios
 */
function ratioRows(label, { againstBest, againstThree }) {
  return Object.entries({ 'best peer ÷ Plinth': againstBest, 'three.js ÷ Plinth': againstThree })
    .filter(([, ratios]) => ratios.loadMs !== undefined)
    .map(([title, ratios]) => [
      label,
      title,
      ...COLUMNS.map(({ figure }) => ratio(ratios[figure])),
    ]);
}

/** @type {(value: number | undefined, decimals?: number) => string} */
const number = (value, decimals = 0) =>
  value?.toLocaleString('en', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  }) ?? '';

/** @type {(value: number | undefined) => string} */
const ratio = (value) => (value === undefined ? '' : `${number(value, value < 10 ? 2 : 1)}×`);

/**
 * @param {string[]} header
 * @param {string[][]} rows
 * @param {number} textColumns The rest hold numbers, and align right.
 */
function table(header, rows, textColumns) {
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width, column) =>
    (column < textColumns ? '' : ':').padStart(width, '-'),
  );
  const lines = [header, rule, ...rows].map((row) =>
    widths.map((width, column) =>
      (row[column] ?? '')[column < textColumns ? 'padEnd' : 'padStart'](width),
    ),
  );
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
