import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { GIB, LIMITS, MIB } from '../../web/loader/worker/limits.js';
import { texelCap } from '../../web/loader/worker/textures.js';
import { hostFiles } from '../support/file-host.js';
import { assertNear } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { paint, paintedTriangle, THREE_VERTICES, times, TRIANGLE } from '../support/models.js';
import { claimSize, writeZip } from '../support/zip-writer.js';

const SPACES = new Blob([Buffer.alloc(MIB, ' ')]);
/** The parts of a blob are shared, so this takes no memory. */
const spaces = (mebibytes) => new Blob(Array(mebibytes).fill(SPACES));

describeImporter('limits', (importer) => {
  afterEach(async () => assert.equal((await importer.open(TRIANGLE)).report.triangles, 1));

  const warningWith = async (sideFiles) => {
    const { report } = await importer.open({ 'model.obj': paintedTriangle(), ...sideFiles });
    return report.warnings[0];
  };

  test('a line over 64 MiB', () =>
    assert.rejects(importer.open({ 'a.obj': new Blob([TRIANGLE, '#', spaces(66), '\n']) }), {
      code: 'line-too-long',
      line: 5,
    }));

  test('an element of over 4,000,000 corners', () =>
    assert.rejects(importer.open(`${THREE_VERTICES}f${' 1'.repeat(4_000_001)}\n`), {
      code: 'too-many-corners',
      line: 4,
    }));

  test('more geometry than may be held', async (context) => {
    const { geometryBytes } = LIMITS;
    context.after(() => Object.assign(LIMITS, { geometryBytes }));
    LIMITS.geometryBytes = MIB;
    await assert.rejects(importer.open('v 0 0 0\n'.repeat(50_000)), {
      code: 'too-large',
      message: /geometry in memory/,
    });
  });

  test('a heap that cannot grow', async (context) => {
    if (importer.isSanitized) return context.skip('AddressSanitizer ends the process instead');
    const grow = context.mock.method(WebAssembly.Memory.prototype, 'grow', () => {
      throw new RangeError('Maximum memory size exceeded');
    });
    await assert.rejects(importer.open(`${THREE_VERTICES}f${' 1 2 3'.repeat(1_300_000)}\n`), {
      code: 'out-of-memory',
    });
    grow.mock.restore();
  });

  test('over 100,000 materials in a model', () => {
    const faces = times(100_001, (i) => `usemtl ${i}\nf 1 2 3\n`).join('');
    return assert.rejects(importer.open(THREE_VERTICES + faces), {
      code: 'too-many-materials',
      line: 3 + 2 * 100_000 + 1,
    });
  });

  test('over 100,000 materials in a library', async () => {
    const { code, line } = await warningWith({ 'model.mtl': paint('').repeat(100_001) });
    assert.deepEqual([code, line], ['too-many-materials', 200_001]);
  });

  test('a map statement of a million options', async () => {
    const library = paint(`map_Kd a${' -bm 1'.repeat(1_000_000)} b.png`);
    assert.equal((await warningWith({ 'model.mtl': library })).code, 'missing-file');
  });

  test('a library over 64 MiB', async () =>
    assert.match((await warningWith({ 'model.mtl': spaces(65) })).message, /limit of 64 MiB/));

  test('an image over 1 GiB', async () => {
    const zip = claimSize(await writeZip({ 'a.bmp': 'BM' }), GIB + 1);
    const { message } = await warningWith({ 'model.mtl': paint('map_Kd a.bmp'), 'a.zip': zip });
    assert.match(message, /limit of 1 GiB/);
  });

  test('a model or a zip that claims over 16 GiB', async (context) => {
    const huge = (response) => response.writeHead(200, { 'content-length': 17 * GIB }).write('v');
    const { urlOf } = await hostFiles(context, { 'a.obj': huge });
    const zip = await writeZip(Object.fromEntries(times(6, (i) => [`${i}.obj`, TRIANGLE])));
    for (const source of [urlOf('a.obj'), { 'a.zip': claimSize(zip, 3 * GIB) }])
      await assert.rejects(importer.open(source), { code: 'too-large', message: /16 GiB/ });
  });

  test('a zip that claims to unpack to over 200 times its size', async () => {
    const zip = claimSize(await writeZip({ 'a.obj': TRIANGLE }), 257 * MIB);
    await assert.rejects(importer.open({ 'a.zip': zip }), { code: 'packed-too-tightly' });
  });

  test('a gzip file or an understated zip that does so', async (context) => {
    const { packingRatioFrom } = LIMITS;
    context.after(() => Object.assign(LIMITS, { packingRatioFrom }));
    LIMITS.packingRatioFrom = MIB;
    const bomb = TRIANGLE.padEnd(3 * MIB, '\n');
    await assert.rejects(importer.open({ 'a.obj.gz': gzipSync(bomb) }), {
      code: 'packed-too-tightly',
    });
    const zip = claimSize(await writeZip({ 'a.obj': bomb }), 99);
    await assert.rejects(importer.open({ 'a.zip': zip }), {
      code: /packed-too-tightly|archive-damaged/,
    });
  });

  test('a name is cut alike in a model and its library', async () => {
    const name = 'n'.repeat(5000);
    const { codes } = await importer.open({
      'model.obj': `mtllib model.mtl\nusemtl ${name}\n${TRIANGLE}`,
      'model.mtl': `newmtl ${name}\n`,
    });
    assert.deepEqual(codes, []);
  });

  test('a coordinate beyond 1e18 is no position', async () =>
    assert.deepEqual((await importer.open(`${TRIANGLE}v 2e18 0 0\nf 1 2 4\n`)).codes, [
      'bad-position',
    ]));
});

test('large images share what small ones leave of the texture budget', () => {
  const [small, large] = [512 ** 2, 8192 ** 2];
  assert.equal(texelCap([small, large, large]), Infinity);
  const cap = texelCap([...Array(20).fill(large), small]);
  const bytesWithMipmaps = ((20 * cap + small) * 4 * 4) / 3;
  assertNear(bytesWithMipmaps, GIB, 1);
});
