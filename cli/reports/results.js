// What `plinth check` found. A Run is its JSON, and the other reports are made from one.

/** @import { Report, Warning } from '../../web/loader/types.js' */
/** @import { Fault } from '../studio/types.js' */
/** @typedef {'ok' | 'warned' | 'blank' | 'refused'} Status */
/**
 * @typedef {object} Result
 * @property {string} file
 * @property {Status} status
 * @property {boolean} passed
 * @property {Fault | null} error
 * @property {Report | null} report
 * @property {string | null} thumbnail Its name in the folder of thumbnails.
 * @property {number} milliseconds
 */
/** @typedef {ReturnType<typeof summarize>} Run */

/**
 * @param {Fault | null} error @param {Report | null} report @param {boolean} isStrict
 * @returns {Pick<Result, 'status' | 'passed'>}
 */
export function judge(error, report, isStrict) {
  if (!report) return { status: 'refused', passed: false };
  if (error) return { status: 'blank', passed: false };
  if (report.warnings.length) return { status: 'warned', passed: !isStrict };
  return { status: 'ok', passed: true };
}

/** @param {Result[]} models @param {number} milliseconds */
export function summarize(models, milliseconds) {
  /** @type {Record<Status, number>} */
  const counts = { ok: 0, warned: 0, blank: 0, refused: 0 };
  for (const { status } of models) counts[status]++;
  return { passed: models.every(({ passed }) => passed), counts, milliseconds, models };
}

/** Its message, with the place at fault. @param {Warning} warning */
export const describeWarning = ({ file, line, message, count }) =>
  `${file}${line ? `:${line}` : ''}: ${message}${count > 1 ? ` (${count} times)` : ''}`;

/** The error, if any, and then the warnings. @param {Result} result @returns {Fault[]} */
export const problemsOf = ({ error, report }) => [
  ...(error ? [error] : []),
  ...(report?.warnings ?? []).map((each) => ({ code: each.code, message: describeWarning(each) })),
];
