// Uses index.html as a person would.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Opens the app and waits for the demo, which holds still unless the settings allow motion. */
export async function openApp(session, settings) {
  const viewer = await session.open(session.server.url('site/index.html'), {
    viewport: { width: 480, height: 400 },
    reducedMotion: 'reduce',
    ...settings,
  });
  await waitForStatus(viewer, 'Demo cube');
  return viewer;
}

export const waitForStatus = ({ page }, text) =>
  page.getByRole('status').filter({ hasText: text }).waitFor();

/** Writes files to a folder that goes with the test. Gives the paths of what is at its top. */
export function onDisk(test, files) {
  const folder = mkdtempSync(join(tmpdir(), 'plinth-'));
  test.after(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return [...new Set(Object.keys(files).map((path) => join(folder, path.split('/')[0])))];
}

/** Drags files from the disk over the page, as the system would. Gives what lets go of them. */
export async function dragOver({ page }, paths) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  const send = (type) => devtools.send('Input.dispatchDragEvent', { type, x: 200, y: 150, data });
  await send('dragEnter');
  await send('dragOver');
  return () => send('drop');
}

/** Does something that opens files, and gives the report. */
export async function reportAfter(viewer, action) {
  const loaded = await viewer.expectEvent('load');
  await action();
  return loaded();
}

export const drop = async (viewer, paths) => reportAfter(viewer, await dragOver(viewer, paths));

/** Presses a button, and answers the file chooser that it opens. */
export const choose = (viewer, name, paths) =>
  reportAfter(viewer, async () => {
    const [chooser] = await Promise.all([
      viewer.page.waitForEvent('filechooser'),
      viewer.page.getByRole('button', { name, exact: true }).click(),
    ]);
    await chooser.setFiles(paths);
  });
