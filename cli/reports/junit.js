// The results as JUnit XML, which most CI services can show: one test case for each model.
import { escapeMarkup } from './markup.js';
import { problemsOf } from './results.js';

/** @import { Result, Run } from './results.js' */

/** @param {Result} result */
function testCase(result) {
  const problems = problemsOf(result);
  const details = problems.map(({ message }) => escapeMarkup(message)).join('\n');
  const [first] = problems;
  const body = result.passed
    ? details && `<system-out>${details}</system-out>`
    : `<failure type="${escapeMarkup(first.code)}" message="${escapeMarkup(first.message)}">${details}</failure>`;
  const [name, seconds] = [escapeMarkup(result.file), result.milliseconds / 1000];
  return `    <testcase classname="plinth" name="${name}" file="${name}" time="${seconds}">${body}</testcase>`;
}

/** @param {Run} run */
export function junitXml({ models, milliseconds }) {
  const failures = models.filter(({ passed }) => !passed).length;
  const totals = `tests="${models.length}" failures="${failures}" errors="0" time="${milliseconds / 1000}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite name="plinth check" ${totals}>
${models.map(testCase).join('\n')}
  </testsuite>
</testsuites>
`;
}
