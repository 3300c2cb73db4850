// The generated shapes, against the formulas for their polyhedra.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import '../support/worker-scope.js';
import { WasmModule } from '../../web/wasm/module.js';
import { describeBuilds, loadBuild } from '../support/builds.js';
import { decodeChunks } from '../support/chunks.js';
import { areaVector, assertNear, cornerValues, dot, totalArea, unit } from '../support/geometry.js';
import { times } from '../support/models.js';
import { countOpenEdges } from '../support/patches.js';

const volumeOf = (triangles) =>
  triangles.reduce((sum, each) => sum + dot(areaVector(each), cornerValues(each)[0]) / 3, 0);

/** Of a stack of regular polygons, given as radius and height. */
function measureStack(rings, slices) {
  const half = Math.PI / slices;
  const areaOf = (radius) => slices * radius ** 2 * Math.sin(half) * Math.cos(half);
  const totals = { side: 0, volume: 0, caps: areaOf(rings[0][0]) + areaOf(rings.at(-1)[0]) };
  rings.slice(1).forEach(([top, y], i) => {
    const [bottom, height] = [rings[i][0], y - rings[i][1]];
    const slant = Math.hypot(height, (top - bottom) * Math.cos(half));
    totals.side += slices * (top + bottom) * Math.sin(half) * slant;
    totals.volume += (height / 3) * areaOf(1) * (top ** 2 + top * bottom + bottom ** 2);
  });
  return totals;
}

/** No face is empty, has normals on its other side, or is mapped in mirror image. */
function assertWellMade(triangles) {
  for (const triangle of triangles) {
    for (const normal of cornerValues(triangle, 'normal'))
      assert.ok(dot(normal, areaVector(triangle)) > 0);
    const corners = triangle.corners.map(({ uv }) => ({ position: [...uv, 0] }));
    assert.ok(areaVector({ corners })[2] > 0);
    assert.ok(
      cornerValues(triangle, 'uv')
        .flat()
        .every((each) => each >= 0 && each <= 1),
    );
  }
}

describeBuilds('shapes', 'toolkit', (name) => {
  let toolkit;
  before(async () => {
    const { factory, module } = await loadBuild(name);
    toolkit = await WasmModule.create(factory, module);
  });

  function generate(type, parameters) {
    const { chunks } = toolkit.call(`generate_${type}`, parameters);
    const { triangles } = decodeChunks(chunks.map(({ bytes }) => bytes));
    assertWellMade(triangles);
    return triangles;
  }

  test('a box', () => {
    const box = generate('box', { width: 0.3, height: 2, depth: 7, subdivisions: 7 });
    assert.deepEqual([box.length, countOpenEdges(box)], [12 * 49, 0]);
    assertNear([totalArea(box), volumeOf(box)], [2 * (0.6 + 14 + 2.1), 4.2], 1e-5);
    for (const triangle of box)
      assertNear(triangle.corners[0].normal, unit(areaVector(triangle)), 1e-4);
  });

  test('a grid', () => {
    const grid = generate('grid', { width: 2, depth: 3, columns: 5, rows: 4 });
    assert.deepEqual([grid.length, countOpenEdges(grid)], [40, 18]);
    assertNear(totalArea(grid), 6, 1e-5);
    for (const { position, normal, uv } of grid.flatMap(({ corners }) => corners))
      assertNear([position, normal], [2 * uv[0] - 1, 0, 1.5 - 3 * uv[1], 0, 1, 0], 1e-4);
  });

  test('a sphere', () => {
    for (const [slices, stacks] of [
      [3, 2],
      [17, 9],
    ]) {
      const sphere = generate('sphere', { radius: 2, slices, stacks });
      const angles = times(stacks + 1, (i) => (Math.PI * i) / stacks);
      const rings = angles.map((angle) => [2 * Math.sin(angle), -2 * Math.cos(angle)]);
      const { side, volume } = measureStack(rings, slices);
      assert.deepEqual([sphere.length, countOpenEdges(sphere)], [2 * slices * (stacks - 1), 0]);
      assertNear([totalArea(sphere), volumeOf(sphere)], [side, volume], 1e-4);
      for (const { position, normal } of sphere.flatMap(({ corners }) => corners))
        assertNear(normal, unit(position), 2e-4);
    }
  });

  test('cylinders and cones, with and without caps', () => {
    for (const [bottomRadius, topRadius] of [
      [1, 1],
      [1.3, 0.4],
      [1, 0],
      [0, 1],
    ]) {
      const parameters = { bottomRadius, topRadius, height: 3, slices: 11, stacks: 3 };
      const rings = [bottomRadius, topRadius].map((radius, end) => [radius, 3 * end]);
      const { side, caps, volume } = measureStack(rings, 11);
      const solid = generate('cylinder', { ...parameters, caps: true });
      assert.equal(countOpenEdges(solid), 0);
      assertNear([totalArea(solid), volumeOf(solid)], [side + caps, volume], 1e-4);

      const tube = generate('cylinder', { ...parameters, caps: false });
      assert.equal(countOpenEdges(tube), bottomRadius && topRadius ? 22 : 11);
      assertNear(totalArea(tube), side, 1e-4);
      const slope = unit([3, bottomRadius - topRadius])[1];
      for (const { normal } of tube.flatMap(({ corners }) => corners))
        assertNear(normal[1], slope, 2e-4);
    }
  });
});
