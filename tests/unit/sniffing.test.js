import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describeImporter } from '../support/importer.js';
import { times, TRIANGLE } from '../support/models.js';

const latin1 = (text) => Buffer.from(text, 'latin1');
const TAR_MAGIC_OFFSET = 257;

/** Content under the name of an OBJ, with the code and the words of its refusal. */
const IMPOSTORS = [
  ['', 'empty', /empty/],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:0\n', 'lfs', /Git LFS/],
  ['\ufeff\n  <!DOCTYPE HTML><title>404</title>', 'html', /HTML page/],
  [latin1('\xff\xfe\0\0v\0\0\0'), 'wide-text', /UTF-32/],
  ['Kaydara FBX Binary  \0', 'unsupported-format', /FBX/],
  ['<?xml version="1.0"?><Error/>', 'unsupported-format', /XML/],
  ['{"message":"Not Found"}', 'unsupported-format', /JSON/],
  [latin1('\x89PNG\r\n\x1a\n'), 'unsupported-format', /PNG/],
  [latin1('\x64\x86\x03\0'), 'unsupported-format', /compiled code/],
  [`${'a.obj'.padEnd(TAR_MAGIC_OFFSET, '\0')}ustar\x0000`, 'unsupported-format', /tar/],
  [Buffer.from(times(999, (i) => i * 7)), 'unsupported-format', /binary data/],
];

describeImporter('sniffing', (importer) => {
  for (const [content, code, message] of IMPOSTORS)
    test(`names ${message.source}`, () =>
      assert.rejects(importer.open({ 'a.obj': content }), { code, message, file: 'a.obj' }));

  test('text is not mistaken for another format', async () => {
    const texts = [
      `${'#'.padEnd(TAR_MAGIC_OFFSET - 9)}\nusemtl mustard\n`,
      `# solid ply <html>\n${TRIANGLE}`,
      latin1(`# ${'\xe9\xfc'.repeat(300)}\n`),
      TRIANGLE.replaceAll('\n', '\0\n'),
    ];
    for (const text of texts) assert.equal(await importer.sniff(text), 'text');
  });
});
