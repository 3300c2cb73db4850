import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areaVector, assertNear, cornerValues } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { objOf, statements, terrain } from '../support/models.js';

const SIZE = 48;

/** The directed edges that no other triangle runs back along. */
function borderOf(triangles) {
  const edges = triangles.flatMap((triangle) =>
    cornerValues(triangle).map((to, i, all) => [`${all.at(i - 1)}`, `${to}`]),
  );
  const known = new Set(edges.map((edge) => edge.join(' ')));
  return edges.filter(([from, to]) => !known.has(`${to} ${from}`)).sort();
}

const areaFromAbove = (triangles) => triangles.reduce((sum, each) => sum + areaVector(each)[2], 0);

describeImporter('coarser levels', (importer) => {
  const { positions, faces } = terrain(SIZE);

  test('each level is lighter, and keeps a shared border and a closed surface', async () => {
    let finer = await importer.open(objOf({ positions, faces }), { rangeBytes: 16_000 });
    const neighbours = finer.chunks;
    assert.ok(neighbours.length > 1);
    for (let step = 0; step < 2; step++) {
      const level = await importer.coarsen(finer.chunks, neighbours);
      assert.ok(level.triangles.length < finer.triangles.length / 2);
      assert.deepEqual(borderOf(level.triangles), borderOf(finer.triangles));
      assertNear(areaFromAbove(level.triangles), SIZE * SIZE);
      assert.ok(level.error > 0 && level.error < 2, `error ${level.error}`);
      finer = level;
    }
  });

  test('two halves that are coarsened apart still meet, while their own borders lighten', async () => {
    const whole = await importer.open(objOf({ positions, faces }), { rangeBytes: 16_000 });
    const middle = whole.chunks.length >> 1;
    const [near, far] = [whole.chunks.slice(0, middle), whole.chunks.slice(middle)];
    const halves = [await importer.coarsen(near, far), await importer.coarsen(far, near)];
    const border = borderOf(halves.flatMap((half) => half.triangles));
    const rim = new Set(borderOf(whole.triangles).flat());
    assert.ok(border.flat().every((corner) => rim.has(corner)));
    assert.ok(border.length < rim.size, `${border.length} of ${rim.size}`);
  });

  test('materials keep their regions', async () => {
    const [near, far] = [faces.slice(0, faces.length / 4), faces.slice(faces.length / 4)];
    const text = `${objOf({ positions, faces: near })}usemtl far\n${statements('f', far)}`;
    const { chunks } = await importer.open(text);
    const { triangles } = await importer.coarsen(chunks, chunks);
    const areas = [0, 1].map((number) =>
      areaFromAbove(triangles.filter(({ material }) => material === number)),
    );
    assertNear(areas, [0.25 * SIZE * SIZE, 0.75 * SIZE * SIZE]);
  });

  test('a point cloud is thinned to about a quarter of its own points', async () => {
    const { chunks } = await importer.open(statements('v', positions));
    const { points } = await importer.coarsen(chunks);
    const original = new Set(positions.map(String));
    assertNear(points.length / positions.length, 0.25, 0.05);
    assert.ok(points.every(({ corners }) => original.has(`${corners[0].position}`)));
  });
});
