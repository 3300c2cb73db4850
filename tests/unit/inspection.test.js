import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { FAULTS } from '../../web/element/full/inspection/faults.js';
import { summarize } from '../../web/element/full/inspection/result.js';
import { assertNear } from '../support/geometry.js';
import { describeImporter } from '../support/importer.js';
import { objOf, statements, times } from '../support/models.js';
import { checkProperty } from '../support/properties.js';
import {
  cube,
  flipped,
  together,
  torus,
  torusVolume,
  unwelded,
  without,
} from '../support/solids.js';

const JOB = { bundle: 'inspector', job: 'inspect' };
const SOUND = {
  watertight: true,
  insideOut: false,
  volumeDoubts: [],
  shells: 1,
  cavities: 0,
  ...Object.fromEntries(FAULTS.map((kind) => [kind, 0])),
};
const INSIDE_OUT = { insideOut: true, insideOutShells: 1 };
const LEAKY = { watertight: false, volumeDoubts: ['holes'] };
const SURVEY = [500000.123, 5400000.456, 300.789];
const SMALL_RANGES = { rangeBytes: 600 };

/** It is a sound solid but for `expected`. */
function assertResult(result, { volume, area, ...expected }) {
  const wanted = { ...SOUND, ...expected };
  assert.deepEqual(
    Object.fromEntries(Object.keys(wanted).map((key) => [key, result[key]])),
    wanted,
  );
  assert.equal(result.volumeReliable, !wanted.volumeDoubts.length);
  if (volume) assertNear(result.volume / volume, 1, 1e-6);
  if (area) assertNear(result.area / area, 1, 1e-6);
}

const originsOf = (chunks) => new Set(chunks.map((bytes) => `${new Float64Array(bytes, 0, 3)}`));

describeImporter('inspection', (importer) => {
  async function inspect(mesh, { showing, options, ...threads } = {}) {
    const { chunks } = await importer.open(typeof mesh === 'string' ? mesh : objOf(mesh), threads);
    const model = { chunks: chunks.map((bytes) => ({ bytes, primitives: 100 })), ...showing };
    const findings = await importer.runOnChunks(JOB, [model], options);
    const boundsOf = (kind) => [
      ...new Float64Array(findings[0].faults[FAULTS.indexOf(kind)].bounds),
    ];
    return { ...summarize(findings), boundsOf, chunks };
  }

  /** In one chunk, with vertices repeated, and cut into a chunk for every few faces. */
  async function check(mesh, expected) {
    assertResult(await inspect(mesh), expected);
    const cut = await inspect(unwelded(mesh), { rangeBytes: 16 + mesh.faces.length });
    assert.ok(cut.chunks.length > 1);
    assertResult(cut, expected);
    return cut;
  }

  test('a 20 mm cube', async () => {
    const result = await check(cube(), { volume: 8000, area: 2400, triangles: 12 });
    assert.deepEqual(result.size, [20, 20, 20]);
  });

  test('a torus, and how far the work has come', async () => {
    const fractions = [];
    const options = { onProgress: (fraction) => fractions.push(fraction) };
    const result = await inspect(torus(48), { rangeBytes: 8000, options });
    assertResult(result, { volume: torusVolume(48) });
    assertNear(result.area / (4 * Math.PI ** 2 * 300), 1, 0.005);
    assert.ok(fractions.length > 4 && fractions.every((it, i) => it > (fractions[i - 1] ?? 0)));
    assertNear(fractions.at(-1), 1, 0.011);
  });

  test('a surface with a face on each side encloses exactly nothing', async () => {
    for (const steps of [7, 12, 25]) {
      const { positions, faces } = torus(steps, { center: [0.1, 0.2, 0.3] });
      const front = {
        positions,
        faces: faces.flatMap(([a, b, c, d]) => [
          [a, b, c],
          [a, c, d],
        ]),
      };
      assert.equal((await inspect(together(front, flipped(front)))).volume, 0, `${steps} steps`);
    }
  });

  test('UV seams and creases are no holes', async () => {
    const { positions, faces } = cube();
    const corners = faces.map((face) => face.map((index, i) => `${index}/${i + 1}`));
    const uvs = 'vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n';
    assertResult(await inspect(uvs + objOf({ positions, faces: corners })), { volume: 8000 });
  });

  test('holes are counted and located, also two that touch', async () => {
    const result = await check(without(cube(), [5]), { ...LEAKY, holes: 1, openEdges: 4 });
    assert.deepEqual(result.boundsOf('holes'), [0, 0, 20, 20, 20, 20]);
    await check(without(cube(), [4, 5]), { ...LEAKY, holes: 2, openEdges: 8 });
    await check(without(torus(8), [0, 9, 36]), { ...LEAKY, holes: 3, openEdges: 12 });
  });

  test('the faces that point inwards are flipped, even if they are most', async () => {
    const doubted = { volume: 8000, volumeDoubts: ['flipped'] };
    const result = await check(flipped(cube(), [0]), { ...doubted, flippedFaces: 2 });
    assert.deepEqual(result.boundsOf('flippedFaces'), [0, 0, 0, 0, 20, 20]);
    await check(flipped(cube(), [0, 1, 2, 3, 4]), { ...doubted, flippedFaces: 10 });
    const open = without(flipped(cube(), [0]), [5]);
    await check(open, { ...LEAKY, holes: 1, flippedFaces: 2, volumeDoubts: ['holes', 'flipped'] });
  });

  test('a solid that is inside out is called that, and keeps its volume', async () => {
    await check(flipped(cube()), { ...INSIDE_OUT, volume: 8000 });
    const pair = together(cube(), flipped(cube(10, [30, 0, 0])));
    const result = await check(pair, { ...INSIDE_OUT, shells: 2, volume: 9000 });
    assert.deepEqual(result.boundsOf('insideOutShells'), [30, 0, 0, 40, 10, 10]);
  });

  test('a cavity is not inside out', async () => {
    const hollow = together(cube(), flipped(cube(10, [5, 5, 5])));
    const measures = { shells: 2, cavities: 1, volume: 7000 };
    await check(hollow, measures);
    await check(flipped(hollow), { ...measures, insideOut: true, insideOutShells: 2 });
    await check(together(hollow, cube(2, [9, 9, 9])), { ...measures, shells: 3, volume: 7008 });
    await check(without(hollow, [0]), { ...LEAKY, holes: 1, shells: 2, cavities: 1 });
  });

  test('hundreds of cavities in one block', async () => {
    const cell = (i) => [i % 6, Math.floor(i / 6) % 6, Math.floor(i / 36)].map((k) => 1 + 3 * k);
    const foam = together(cube(), ...times(216, (i) => flipped(cube(1, cell(i)))));
    assertResult(await inspect(foam), { shells: 217, cavities: 216, volume: 8000 - 216 });
  });

  test('what is only within the box of a solid is no cavity', async () => {
    const result = await inspect(together(torus(16), flipped(cube(4, [-2, -2, -2]))));
    const volume = torusVolume(16) + 64;
    assertResult(result, { ...INSIDE_OUT, shells: 2, volume, volumeDoubts: ['overlap'] });
  });

  test('bodies that overlap put the volume in doubt', async () => {
    const doubted = { shells: 2, volumeDoubts: ['overlap'] };
    await check(together(cube(), cube(20, [10, 10, 10])), { ...doubted, volume: 16000 });
    await check(together(cube(), cube(10, [5, 5, 5])), { ...doubted, volume: 8000 });
  });

  test('an edge that two closed solids share is non-manifold, in whichever chunks', async () => {
    const expected = { watertight: false, nonManifoldEdges: 1, volumeDoubts: ['non-manifold'] };
    const [near, far] = [cube(), cube(20, [20, 20, 0])];
    await check(together(near, far), { ...expected, volume: 16000 });

    const faces = far.faces.map((face) => face.map((index) => index + 8));
    const text = `${objOf(near)}${'#\n'.repeat(400)}${objOf({ ...far, faces })}`;
    const apart = await inspect(text, SMALL_RANGES);
    assert.equal(apart.chunks.length, 2);
    assertResult(apart, expected);
    assert.deepEqual(apart.boundsOf('nonManifoldEdges'), [20, 20, 0, 20, 20, 20]);
  });

  test('faces with no area are degenerate, and one that plugs a T-joint still does', async () => {
    const { positions, faces } = cube();
    await check({ positions, faces: [...faces, [1, 1, 2]] }, { degenerateFaces: 1 });
    const top = [
      [5, 9, 7],
      [9, 6, 8],
      [9, 8, 7],
      [5, 6, 9],
    ];
    const plugged = {
      positions: [...positions, [7, 0, 20]],
      faces: [...faces.slice(0, 5), ...top],
    };
    await check(plugged, { degenerateFaces: 1, volume: 8000 });
  });

  test('a Möbius strip is one-sided', async () => {
    const positions = times(5, (i) => [Math.cos(2.5 * i), Math.sin(2.5 * i), (i * i) % 3]);
    const faces = times(5, (i) => [0, 1, 2].map((k) => ((i + k) % 5) + 1));
    assert.ok((await inspect({ positions, faces })).volumeDoubts.includes('one-sided'));
  });

  test('chunks with different origins meet, far from the origin too', async () => {
    for (const center of [SURVEY, [310, 0.3, 0.7]]) {
      const result = await inspect(torus(24, { center }), SMALL_RANGES);
      assert.ok(originsOf(result.chunks).size > 1);
      assertResult(result, { volume: torusVolume(24) });
    }
    assertResult(await inspect(cube(20, SURVEY)), { volume: 8000, area: 2400 });
    const holed = without(torus(24, { center: SURVEY }), [100]);
    assertResult(await inspect(holed, SMALL_RANGES), { ...LEAKY, holes: 1, openEdges: 4 });
  });

  test('any tangle has the edges that counting gives, however it is cut', () => {
    const positions = times(9, (i) =>
      SURVEY.map((start, axis) => start + (i + 1.1) ** (axis + 1) / 7),
    );
    const face = fc.uniqueArray(fc.integer({ min: 1, max: 9 }), { minLength: 3, maxLength: 3 });
    return checkProperty(
      20,
      fc.array(face, { minLength: 1, maxLength: 30, size: 'max' }),
      async (faces) => {
        const valences = new Map();
        for (const edge of faces.flatMap((it) => it.map((to, i) => `${[it.at(i - 1), to].sort()}`)))
          valences.set(edge, (valences.get(edge) ?? 0) + 1);
        const count = (holds) => [...valences.values()].filter(holds).length;
        const { holes, shells } = await inspect({ positions, faces });
        const cut = await inspect({ positions, faces }, { rangeBytes: 24 });
        assert.deepEqual(
          [cut.openEdges, cut.nonManifoldEdges, cut.holes, cut.shells],
          [count((valence) => valence === 1), count((valence) => valence > 2), holes, shells],
        );
      },
    );
  });

  test('a placed model is measured as placed, and a mirror turns nothing inside out', async () => {
    const transform = Float64Array.of(-2, 0, 0, 0, 0, 1, 0, -0.5, 0, 100, 0, 0);
    const result = await inspect(cube(), { showing: { transform } });
    assertResult(result, { volume: 8000, area: 2 * (40 * 20 + 40 * 10 + 20 * 10) });
    assert.deepEqual(result.bounds.flat(), [60, -10, 0, 100, 0, 20]);
  });

  test('hidden parts are left out', async () => {
    const { positions, faces } = together(cube(), without(cube(5, [40, 0, 0]), [0]));
    const [good, bad] = [faces.slice(0, 6), faces.slice(6)].map((some) => statements('f', some));
    const text = `${statements('v', positions)}o good\n${good}o bad\n${bad}`;
    assertResult(await inspect(text), { ...LEAKY, holes: 1, shells: 2 });
    const result = await inspect(text, { showing: { parts: Uint8Array.of(0, 1) } });
    assertResult(result, { volume: 8000, size: [20, 20, 20] });
  });

  test('points have a size and no volume', async () => {
    const expected = { watertight: false, shells: 0, volumeDoubts: ['no-faces'], size: [1, 2, 3] };
    assertResult(await inspect('v 0 0 0\nv 1 2 3\n'), expected);
  });

  test('it can be cancelled, and works afterwards', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    await assert.rejects(inspect(torus(24), { ...SMALL_RANGES, options }), { name: 'AbortError' });
    assertResult(await inspect(cube()), { volume: 8000 });
  });
});
