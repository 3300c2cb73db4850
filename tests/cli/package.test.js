// The package as its users get it, installed by the commands of docs/cli.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { plainPng } from '../support/browser-images.js';
import { paneOf } from '../support/browser-models.js';
import { assertColor, GREEN } from '../support/browser-pictures.js';
import { writeZip } from '../support/zip-writer.js';
import { Folder, inside, ROOT } from './folder.js';
import { examples } from './manual.js';

const MODEL = paneOf('map_Kd skin.png', { 'skin.png': plainPng(GREEN) });

/** A project in which these programs are not to be called. */
function newProject(scope, forbidden) {
  const project = new Folder(scope, { 'package.json': '{ "type": "module" }', ...MODEL });
  for (const name of forbidden) project.script(`bin/${name}`, `: > "${project.path('called')}"`);
  project.env.PATH = `${project.path('bin')}:${project.env.PATH}`;
  return project;
}

async function assertInstallsAndRenders(project, commands) {
  await project.succeed('sh', '-ec', commands);
  const [red, green] = project.picture('model.png').center;
  assert.ok(green > red + 50, 'the model shows its texture');
  assert.ok(!existsSync(project.path('called')), 'a forbidden program was called');
  const installed = readdirSync(project.path('node_modules')).filter((name) => name[0] !== '.');
  assert.deepEqual(installed, ['playwright-core', 'plinth-viewer']);
}

describe('from a tarball', () => {
  const session = useBrowser();
  const project = newProject({ after }, ['sudo', 'apt-get']);
  before(() => project.succeed('npm', 'pack', ROOT));

  test('it renders a model without a compiler', async () => {
    for (const name of ['emcc', 'cmake', 'python3']) project.script(`bin/${name}`, 'exit 1');
    await assertInstallsAndRenders(project, examples('From a tarball', 'sh')[0]);
  });

  test("its types accept the manual's code, and refuse mistakes", async () => {
    project.write({
      'main.js': examples('In a Vite project', 'js')[0],
      'typed.ts': `
        import type { Options, Report } from 'plinth-viewer';
        import { connect, type Client } from 'plinth-viewer/client';
        const client: Client = await connect(document.createElement('iframe'));
        // @ts-expect-error
        await client.setCamera({ fov: 'wide' });
        const viewer = document.createElement('plinth-viewer');
        export const report: Report = await viewer.load('a.obj');
        viewer.camera = { fov: 30 };
        export const options: Options = viewer.options;
        // @ts-expect-error
        viewer.set({ display: 'glossy' });
        // @ts-expect-error
        (await viewer.load('a.obj')).triangles.length;`,
    });
    const flags = '--strict --noEmit --allowJs --checkJs --module nodenext'.split(' ');
    await project.succeed(join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'main.js', 'typed.ts');
  });

  test('it exports the client, and the files of the site', async () => {
    project.write({
      'imports.js': `
        import { existsSync } from 'node:fs';
        import { connect } from 'plinth-viewer/client';
        const embed = new URL(import.meta.resolve('plinth-viewer/site/embed.html'));
        console.log(typeof connect, existsSync(embed));`,
    });
    assert.equal(await project.succeed('node', 'imports.js'), 'function true\n');
  });

  test('the element works in a Vite project, built and under development', async () => {
    project.write({
      'index.html': examples('In a Vite project', 'html')[0],
      'main.js': examples('In a Vite project', 'js')[0],
      ...inside('public', { ...MODEL, 'model.zip': await writeZip(MODEL) }),
    });
    await project.succeed('npm', 'install', 'vite@8');
    const vite = project.path('node_modules/.bin/vite');
    const { status, stderr } = await project.start(vite, 'build').ended;
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /doesn't exist at build time/);
    project.env.NO_COLOR = '1';
    for (const mode of ['preview', 'dev']) {
      const server = project.start(vite, mode, '--host=127.0.0.1');
      const viewer = await session.open(await server.printed(/http:\S+\//));
      await viewer.until((element) => element.report);
      assertColor((await viewer.screenshot()).center, GREEN, 3, mode);
      // The zip reader is a file that a worker loads on first use.
      assert.equal((await viewer.load('/model.zip')).textures, 1);
      await viewer.page.close();
    }
  });
});

test('from a git URL it builds, without sudo, and renders a model', async (t) => {
  // A commit of the working tree, so that it is today's code that is tested.
  const repository = new Folder(t);
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', ':!tests'];
  for (const path of execFileSync('git', listing, { cwd: ROOT, encoding: 'utf8' }).split('\0'))
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), repository.path(path));
  const author = '-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false';
  await repository.succeed('sh', '-ec', `git init -q; git add .; git ${author} commit -qm All`);

  const commands = examples('From git', 'sh')[0].replace('/path/to/plinth', repository.root);
  await assertInstallsAndRenders(newProject(t, ['sudo', 'apt-get']), commands);
});
