// Bézier patches, from the text of .bpt and OBJ files to triangles.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { cross } from '../support/browser-vectors.js';
import { areaVector, assertNear, dot, subtract, totalArea, unit } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { statements, times, TRIANGLE } from '../support/models.js';
import {
  bptOf,
  countOpenEdges,
  netOf,
  pointOn,
  surfaceOf,
  useTessellator,
} from '../support/patches.js';
import { checkProperty } from '../support/properties.js';

const TEAPOT = readFileSync(new URL('../../assets/samples/teapot.obj', import.meta.url), 'utf8');

const hills = (column, row) => [column, row, Math.sin(column * 1.7 + row) + (column * row) / 9];
const HILLS = netOf(4, 4, hills);
const FLAT = netOf(4, 4, (column, row) => [column, row, 0]);

const cornersOf = (triangles) => triangles.flatMap(({ corners }) => corners);

function normalOn(net, u, v) {
  const slope = (du, dv) => subtract(pointOn(net, u + du, v + dv), pointOn(net, u - du, v - dv));
  return unit(cross(slope(1e-5, 0), slope(0, 1e-5)));
}

/** `parametersOf` says where on the net a corner's UV is. */
function assertFollows(triangles, net, parametersOf = (uv) => uv) {
  assert.ok(triangles.length);
  for (const { position, normal, uv } of cornersOf(triangles)) {
    assertNear(position, pointOn(net, ...parametersOf(uv)), 1e-5);
    assertNear(normal, normalOn(net, ...parametersOf(uv)), 3e-4);
  }
}

describeImporter('Bézier patches', (importer) => {
  const tessellate = useTessellator(importer.isSanitized);
  const openBpt = (text) => importer.open({ 'model.bpt': text });

  test('points and normals are those of the surface, at any degrees and level', async () => {
    for (const [columns, rows, level] of [
      [4, 4, 7],
      [2, 2, 1],
      [3, 6, 4],
      [21, 2, 5],
    ]) {
      const net = netOf(columns, rows, hills);
      const scene = await openBpt(bptOf([net]));
      const triangles = await tessellate(scene, level);
      assert.deepEqual([triangles.length, scene.report.up], [2 * level ** 2, 'z']);
      assertFollows(triangles, net);
      for (const triangle of triangles) assert.ok(areaVector(triangle)[2] > 0);
    }
  });

  test('a collapsed edge has the normal of its limit, and no empty triangles', async () => {
    // A quarter of a cone of 45°, whose normal differs along its tip.
    // prettier-ignore
    const arc = [[1, 0], [1, 0.55], [0.55, 1], [0, 1]];
    for (const reach of [
      [0, 1, 2, 3],
      [0, 0, 1, 3],
    ]) {
      const cone = netOf(4, 4, (column, row) => [...arc[column], -1].map((x) => x * reach[row]));
      for (const [net, flips] of [
        [cone, false],
        [netOf(4, 4, (column, row) => cone[3 - column][row]), true],
      ]) {
        const triangles = await tessellate(await openBpt(bptOf([net])), 4);
        assert.equal(triangles.length, 2 * 16 - 4);
        const tip = cornersOf(triangles).filter(({ position }) => !position.some(Boolean));
        assert.equal(tip.length, 4);
        for (const { normal, uv } of tip)
          assertNear(normal, flips ? normalOn(net, 0.5, uv[1]) : normalOn(net, uv[0], 0.5), 3e-4);
      }
    }
  });

  test('patches that share an edge meet exactly, whichever way they run', () => {
    const point = fc.array(fc.double({ min: -1e3, max: 1e3, noNaN: true }), {
      minLength: 3,
      maxLength: 3,
    });
    const points = fc.array(point, { minLength: 16, maxLength: 16 });
    const cases = fc.tuple(points, fc.integer({ min: 2, max: 13 }), fc.constantFrom(0, 5e6));
    return checkProperty(12, cases, async ([given, level, offset]) => {
      const front = netOf(4, 4, (column, row) =>
        given[4 * row + column].map((value, axis) => offset + value + [column, row, 0][axis]),
      );
      // The same border round another middle, with its rows made into reversed columns.
      const back = netOf(4, 4, (column, row) =>
        front[3 - column][3 - row].map((value) => value + (column % 3 && row % 3 ? 7 : 0)),
      );
      const scene = await openBpt(bptOf([front, back]));
      assert.equal(countOpenEdges(await tessellate(scene, level)), 0);
    });
  });

  test('the teapot has 32 patches, closes but for its openings, and has the known area', async () => {
    const scene = await importer.open(TEAPOT);
    const level = importer.isSanitized ? 8 : 46; // At 46, it takes two chunks.
    const triangles = await tessellate(scene, level);
    assert.equal(triangles.length, 32 * 2 * level ** 2 - 8 * level);
    assertNear(triangles[0].corners[0].position, [1.4, 0, 2.4]);
    assertNear(totalArea(triangles), 52.88, 25 / level ** 2);
    // The rims of body and lid, and both ends of handle and spout.
    assert.equal(countOpenEdges(triangles), (4 + 4 + 4 + 4) * level);
    const knob = cornersOf(triangles).filter(({ position: [x, y, z] }) => !x && !y && z > 3);
    assertNear(
      knob.map(({ normal }) => normal),
      times(4 * level, () => [0, 0, 1]),
      1e-4,
    );
  });

  test('a surf has a patch for each segment, and is cut to its range', async () => {
    const net = netOf(7, 4, hills);
    const halves = [0, 3].map((first) => net.map((row) => row.slice(first, first + 4)));
    const text = surfaceOf(net, { u: [2, 3, 7], range: [2.5, 5, 0.25, 0.75] });
    const triangles = await tessellate(await importer.open(text), 3);
    assert.equal(triangles.length, 36);
    // UVs run over the range, in which the first segment has 0.5 of 2.5.
    assertFollows(triangles.slice(0, 18), halves[0], ([u, v]) => [0.5 + 2.5 * u, 0.25 + v / 2]);
    assertFollows(triangles.slice(18), halves[1], ([u, v]) => [(2.5 * u - 0.5) / 4, 0.25 + v / 2]);
    assert.equal(countOpenEdges(triangles), 6 * 3);

    const second = await importer.open(surfaceOf(net, { u: [2, 3, 7], range: [3, 9, 0, 1] }));
    assertFollows(await tessellate(second, 2), halves[1]);
  });

  test('a rational surface can be an exact cylinder, also in part', async () => {
    // prettier-ignore
    const arc = [[1, 0, 1], [1, 1, Math.SQRT1_2], [0, 1, 1]];
    const net = netOf(3, 2, (column, z) => [...arc[column].slice(0, 2), z, arc[column][2]]);
    for (const range of [undefined, [0.2, 0.7, 0, 1]]) {
      const text = surfaceOf(net, { type: 'rat bezier', degree: [2, 1], range });
      const corners = cornersOf(await tessellate(await importer.open(text), 6));
      assert.equal(corners.length, 216);
      for (const { position, normal } of corners) {
        assertNear(Math.hypot(position[0], position[1]), 1);
        assertNear(normal, [position[0], position[1], 0], 2e-4);
      }
    }
    const plain = await importer.open(surfaceOf(net, { degree: [2, 1] }));
    const withoutWeights = net.map((row) => row.map((point) => point.slice(0, 3)));
    assertFollows(await tessellate(plain, 2), withoutWeights);
  });

  test('texture vertices are blended as the points are', async () => {
    const uvs = FLAT.flat().map(([x, y]) => [5 - y, 2 * x]);
    const cited = times(16, (i) => `${i + 1}/${i - 16}/1`).join(' ');
    const text = `${statements('v', FLAT.flat())}${statements('vt', uvs)}vn 1 0 0
cstype bezier\ndeg 3 3\nsurf 0 1 0 1 ${cited}\nend`;
    const corners = cornersOf(await tessellate(await importer.open(text), 2));
    assert.equal(corners.length, 24);
    for (const { position, uv, normal } of corners)
      assertNear([uv, normal], [5 - position[1], 2 * position[0], 0, 0, 1], 1e-4);
  });

  test('surfaces keep their materials and parts among faces, however the file is cut', async () => {
    const surface = (i) =>
      `g part${i % 3}\nusemtl paint${i % 2}\n${surfaceOf(
        netOf(4, 4, (column, row) => [column + 4 * i, row, 0, 1 + (column === 1)]),
        { type: 'rat bezier' },
      )}${TRIANGLE.replace('1 2 3', '-3 -2 -1')}`;
    const text = `${times(6, surface).join('')}curv 0 1 1 2\n`;
    const results = [];
    for (const rangeBytes of [undefined, 64]) {
      const scene = await importer.open(text, { rangeBytes });
      assert.equal(scene.triangles.length, 6);
      assert.ok(scene.notes.some(([code, line]) => code === 'free-form-curve' && line === 169));
      results.push(await tessellate(scene, 2));
    }
    assert.deepEqual(results[1], results[0]);
    assert.equal(results[0].length, 48);
    for (const { material, part, corners } of results[0]) {
      const i = Math.floor(corners[0].position[0] / 4);
      assert.deepEqual([material, part], [1 + (i % 2), i % 3]);
    }
  });

  test('many patches go in several batches, with none lost', async () => {
    const nets = times(700, (i) => netOf(4, 4, (column, row) => [3 * i + column, row, 0]));
    const triangles = await tessellate(await openBpt(bptOf(nets)), 1);
    assertNear(totalArea(triangles), 700 * 9);
    assert.equal(countOpenEdges(triangles), 2 * 700 + 2);
    assert.ok(triangles.every((triangle) => dot(areaVector(triangle), [0, 0, 1]) > 0));
  });

  test('a surface that cannot be drawn is named, and costs only itself', async () => {
    const good = surfaceOf(FLAT);
    const flawed = {
      'free-form': surfaceOf(FLAT, { type: 'rat bspline' }),
      'surface-type': good.replace('cstype bezier', ''),
      'surface-degree': surfaceOf(FLAT, { degree: [3] }),
      'surface-size': surfaceOf(FLAT, { u: [0, 1, 2] }),
      'surface-range': surfaceOf(FLAT, { range: [1, 2, 0, 1] }),
      'surface-weight': surfaceOf(FLAT, { type: 'rat bezier' }).replace('v 0 0 0', '$& -1'),
      'bad-index': good.replace('-16', '-17'),
      'zero-index': good.replace('-16', '0'),
      'bad-element': good.replace('-16', 'x'),
      'bad-position': good.replace('v 0 0 0', 'v nan 0 0'),
    };
    for (const [code, text] of Object.entries(flawed)) {
      const scene = await importer.open(text + good);
      assert.deepEqual(scene.notes, [[code, 19, 1]]);
      assert.equal((await tessellate(scene, 1)).length, 2, code);
    }
    await assert.rejects(importer.open(flawed['free-form']), /line 19.*bspline/);

    const trimmed = await importer.open(surfaceOf(FLAT, { body: 'trim 0 1 1\n' }));
    assert.deepEqual(trimmed.notes, [['free-form-trim', 22, 1]]);
    assertNear(totalArea(await tessellate(trimmed, 1)), 9);
  });

  test('a damaged .bpt keeps its whole patches, or is refused with the cause', async () => {
    const text = bptOf([HILLS, FLAT]);
    for (const [damaged, notes, triangles] of [
      [text.replaceAll('\n', ' '), [], 4],
      [`# Two\r\n${text.replaceAll('\n', '\r\n')}`, [], 4],
      [text.slice(0, -4), [['patch-cut', 19, 1]], 2],
      [`3${text.slice(1)}`, [['patch-count', 1, 1]], 4],
      [text.replace(' 3 3 0', ' 3 inf 0'), [['bad-position', 19, 1]], 2],
    ]) {
      const scene = await openBpt(damaged);
      assert.deepEqual([scene.notes, (await tessellate(scene, 1)).length], [notes, triangles]);
    }
    await assert.rejects(openBpt('1\n3 21\n'), { code: 'patch-degree', line: 2 });
    await assert.rejects(openBpt('1\n3 3\n0 zero 0'), { code: 'bad-number', message: /zero/ });
    await assert.rejects(openBpt('1\n3 3\n0 0 0'), { code: 'nothing-drawable' });
  });

  if (!importer.isSanitized)
    test('too many control points are refused', () =>
      assert.rejects(openBpt(`5000\n${`20 20\n${'0 0 0\n'.repeat(441)}`.repeat(5000)}`), {
        code: 'too-many-patches',
      }));
});
