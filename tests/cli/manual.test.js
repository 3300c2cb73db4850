// Runs the commands of docs/cli.md as they are written.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { texturedPane } from '../support/browser-models.js';
import { validateGlb } from '../support/second-readers.js';
import { Folder, inside, PLINTH } from './folder.js';
import { examples } from './manual.js';

const { 'model.obj': house, ...sideFiles } = texturedPane();
const folder = new Folder({ after }, inside('models', { 'house.obj': house, ...sideFiles }));
folder.script('bin/plinth', `exec "${process.execPath}" "${PLINTH}" "$@"`);
folder.env.PATH = `${folder.path('bin')}:${folder.env.PATH}`;
folder.env.BROWSER = folder.script('browser', '');

const runExamples = (heading) => folder.succeed('sh', '-ec', examples(heading, 'sh').join(''));

test('plinth view', async () => {
  const { printed } = folder.start('sh', '-c', `exec ${examples('plinth view', 'sh')[0]}`);
  const page = new URL(await printed(/http:\S+(?=\n)/));
  const link = new URLSearchParams(page.hash.slice(1));
  assert.equal(link.get('up'), 'z');
  assert.equal(await (await fetch(new URL(link.get('model'), page))).text(), house);
});

test('plinth render', async () => {
  await runExamples('plinth render');
  const picture = folder.picture('house.png');
  assert.deepEqual([picture.width, picture.height], [800, 600]);
  assert.deepEqual([picture.at(0, 0)[3], picture.center[3]], [0, 255]);
});

test('plinth convert', async () => {
  await runExamples('plinth convert');
  const { json, images } = await validateGlb(new Blob([readFileSync(folder.path('house.glb'))]));
  assert.deepEqual([json.nodes[0].name, images.length], ['house', 1]);
});

test('plinth check', async () => {
  await runExamples('plinth check');
  assert.match(folder.text('check.xml'), /tests="1" failures="0"/);
  assert.match(folder.text('sheet/index.html'), /house\.obj\.png/);

  const shown = JSON.parse(examples('plinth check', 'json')[0]);
  const written = JSON.parse(folder.text('check.json'));
  const { report, ...model } = shown.models[0];
  assert.deepEqual(Object.keys(written), Object.keys(shown));
  assert.deepEqual(
    { ...written.models[0], report: null, milliseconds: model.milliseconds },
    { ...model, report: null },
  );
  assert.deepEqual({ ...written.models[0].report, ...report }, written.models[0].report);
});
