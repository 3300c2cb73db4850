import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markedImage, markOf } from '../support/bmp-writer.js';
import { hostFiles } from '../support/file-host.js';
import { describeImporter } from '../support/importer.js';
import { paint, paintedTriangle, TRIANGLE } from '../support/models.js';
import { writeZip } from '../support/zip-writer.js';

const house = (reference) => ({
  'house/model.obj': paintedTriangle(),
  'house/model.mtl': paint(`map_Kd ${reference}`),
  'house/maps/my #1.bmp': markedImage(1),
});
const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();

describeImporter('downloads', (importer) => {
  test('side files follow from the URL, after a redirect and by their tails', async (context) => {
    const files = { ...house('C:\\work\\maps\\my #1.bmp'), latest: redirectTo('/house/model.obj') };
    const { urlOf } = await hostFiles(context, files);
    const scene = await importer.open(urlOf('latest'));
    assert.deepEqual([markOf(scene.material), scene.codes], [1, []]);
  });

  test('neither a download nor a dropped file leads to another origin', async (context) => {
    const other = await hostFiles(context, { 'a.bmp': markedImage(1) });
    const files = house(other.urlOf('a.bmp').href);
    const { urlOf } = await hostFiles(context, files);
    for (const source of [urlOf('house/model.obj'), files])
      assert.deepEqual((await importer.open(source)).codes, ['missing-file']);
    assert.deepEqual(other.requests, []);
  });

  test("a host's front page is not taken for a side file", async (context) => {
    const { urlOf } = await hostFiles(context, { ...house(''), 'house/model.mtl': '<html>' });
    assert.deepEqual((await importer.open(urlOf('house/model.obj'))).report.missing, ['model.mtl']);
  });

  test('a dropped library keeps the downloaded images, and asks for nothing', async (context) => {
    const { urlOf, requests } = await hostFiles(context, house('maps/my #1.bmp'));
    const scene = await importer.open(urlOf('house/model.obj'));
    const before = [...requests];
    await scene.add({ 'model.mtl': paint('Ns 7\nmap_Kd maps/my #1.bmp\nmap_Ks new.bmp') });
    assert.deepEqual([scene.material.shininess, markOf(scene.material)], [7, 1]);
    assert.deepEqual(requests, before);
  });

  test('a zip is not downloaded again for an addition', async (context) => {
    const { urlOf, requests } = await hostFiles(context, {
      'a.zip': await writeZip({ 'a.obj': TRIANGLE }),
    });
    const scene = await importer.open(urlOf('a.zip'));
    await scene.add({ 'b.obj': TRIANGLE });
    assert.deepEqual([scene.report.triangles, requests], [2, ['a.zip']]);
  });

  test('a failed or cut download is refused', async (context) => {
    const cut = (response) =>
      response.writeHead(200, { 'content-length': 9999 }).write(TRIANGLE, () => response.destroy());
    const { urlOf } = await hostFiles(context, { 'cut.obj': cut });
    await assert.rejects(importer.open(urlOf('absent.obj')), {
      code: 'download-failed',
      message: /404/,
    });
    await assert.rejects(importer.open(urlOf('cut.obj')), { code: 'download-cut' });
  });

  test('cancelling hangs up on a stalled download', async (context) => {
    const controller = new AbortController();
    let closed;
    const stall = (response) => {
      closed = new Promise((resolve) => response.on('close', resolve));
      response.write(TRIANGLE, () => controller.abort());
    };
    const { urlOf } = await hostFiles(context, { 'slow.obj': stall });
    await assert.rejects(importer.open(urlOf('slow.obj'), { signal: controller.signal }), {
      name: 'AbortError',
    });
    await closed;
  });
});
