import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

const MANUAL = readFileSync(new URL('../../docs/cli.md', import.meta.url), 'utf8');

/** The code blocks in one language under a heading of docs/cli.md. */
export function examples(heading, language) {
  const section = MANUAL.split(/^##+ /m).find((text) => text.startsWith(`${heading}\n`)) ?? '';
  const blocks = [...section.matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  const found = blocks.filter((block) => block[1] === language).map((block) => block[2]);
  assert.ok(found.length, `docs/cli.md has no ${language} under "${heading}"`);
  return found;
}
