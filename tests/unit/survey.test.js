// Caps and the walker among random boxes, in an engine whose GL does nothing.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import * as fc from 'fast-check';
import { packCamera } from '../../web/element/camera.js';
import { WasmModule } from '../../web/wasm/module.js';
import { box } from '../support/browser-solids.js';
import { describeBuilds, loadBuild } from '../support/builds.js';
import { TestImporter } from '../support/importer.js';
import { checkProperty } from '../support/properties.js';

const IDLE_GL = new Proxy(
  {},
  { get: (own, name) => own[name] ?? (/^(canvas|current)/.test(name) ? undefined : () => ({})) },
);
const VIEW = { width: 100, height: 100 };

const vector = (part) => fc.tuple(part, part, part);
/** On a coarse grid, so that they often touch, share edges and have corners in a plane. */
const boxes = (low, size) =>
  fc.array(
    fc.tuple(low, size).map(([at, sides]) => [at, at.map((part, axis) => part + sides[axis])]),
    { minLength: 1, maxLength: 6 },
  );
const contains = ([low, high], point) =>
  point.every((part, axis) => part > low[axis] && part < high[axis]);

describeBuilds('surveying', 'engine', (name) => {
  const importer = new TestImporter('import');
  let engine, pageIn;
  after(() => importer.close());
  before(async () => {
    const { factory, module } = await loadBuild(name === 'engine' ? 'engine-full' : name);
    engine = await WasmModule.create(factory, module);
    engine.emscripten.gl = IDLE_GL;
    engine.call('open_context');
  });

  async function open(obj) {
    const { chunks } = await importer.open(obj);
    engine.call('close_context');
    for (const chunk of chunks) engine.call('add_piece', { object: 0, chunk });
    engine.call('show_object', { object: 0, visible: true });
    pageIn = ({ piece }) => ({ chunk: chunks[piece] });
  }

  function look(eye, target) {
    const camera = packCamera({ eye, target, up: [0, 1, 0], fov: 45, projection: 'perspective' });
    engine.call('set_camera', { camera });
  }

  test('a pick pages in few of the chunks whose charts lie all over a scan, and misses none', async () => {
    const [across, cells] = [20, 24];
    const cornerOf = (chart) => {
      const tile = (chart * 173) % across ** 2;
      return [tile % across, Math.floor(tile / across)];
    };
    const lines = [];
    for (let chart = 0; chart < across ** 2; chart++) {
      const [[left, bottom], row] = [cornerOf(chart), cells + 1];
      for (let i = 0; i < row ** 2; i++)
        lines.push(`v ${left + (i % row) / cells} ${bottom + Math.floor(i / row) / cells} 0`);
      for (let i = 0; i < cells ** 2; i++) {
        const at = i + Math.floor(i / cells) - row ** 2;
        lines.push(`f ${at} ${at + 1} ${at + row + 1} ${at + row}`);
      }
    }
    await open(lines.join('\n'));
    const [paged, everPaged] = [[], new Set()];
    const noting = (request) => (paged.push(request.piece), pageIn(request));
    for (let chart = 0; chart < across ** 2; chart++) {
      const point = [...cornerOf(chart).map((part) => part + 0.01 + ((chart * 0.37) % 0.98)), 0];
      look([point[0], point[1], 0.2], point);
      const hit = engine.call('pick_point', { ...VIEW, x: 50, y: 50, pageIn: noting }).point;
      assert.ok(hit && new Float64Array(hit).every((part, k) => Math.abs(part - point[k]) < 1e-5));
      everPaged.add(paged.at(-1));
    }
    assert.ok(everPaged.size >= 4);
    assert.ok(paged.length < 1.5 * across ** 2, `${paged.length} chunks for ${across ** 2} picks`);
  });

  test('a cap is just where the plane is inside a solid', () =>
    checkProperty(
      40,
      boxes(vector(fc.integer({ min: -3, max: 0 })), vector(fc.integer({ min: 1, max: 4 }))),
      vector(fc.integer({ min: -2, max: 2 })).filter((normal) => normal.some(Boolean)),
      fc.boolean(),
      async (solids, direction, insideOut) => {
        await open(solids.map((corners) => box(...corners, { insideOut })).join(''));
        const section = Float64Array.of(0.5, 0.5, 0.5, ...direction, 0, 0, 0);
        const made = new Float64Array(engine.call('make_section', { section }).section);
        const [normal, x] = [[...made.slice(3, 6)], [...made.slice(6)]];
        const y = [1, 2, 0].map((i) => normal[i] * x[(i + 1) % 3] - normal[(i + 1) % 3] * x[i]);
        const request = { cuts: made.slice(0, 6), filled: Uint8Array.of(1), pageIn };
        for (let from = 0; engine.call('trace_sections', { ...request, from }).next;) from = 1;

        for (let i = 0; i < 60; i++) {
          const [u, v] = [Math.cos, Math.sin].map((part) => 0.0517 * (i + 1) * part(2.4 * i + 1));
          const point = x.map((_, axis) => 0.5 + u * x[axis] + v * y[axis]);
          look(
            point.map((part, axis) => part + 20 * normal[axis]),
            point,
          );
          const hit = engine.call('pick_point', { ...request, ...VIEW, x: 50, y: 50 }).point;
          const isCap =
            hit && new Float64Array(hit).every((part, k) => Math.abs(part - point[k]) < 1e-7);
          assert.equal(
            Boolean(isCap),
            solids.some((solid) => contains(solid, point)),
            `at ${point}`,
          );
        }
      },
    ));

  test('no keys, speed or frame rate take the walker out of a room, or into its furniture', () => {
    let time = 0;
    const tenths = (min, max) => fc.integer({ min, max }).map((count) => count / 10);
    const frame = fc.record({
      keys: fc.integer({ min: 0, max: 255 }),
      seconds: fc.constantFrom(0.004, 0.016, 0.2, 1),
      speed: fc.constantFrom(1, 1, 100),
    });
    const furniture = boxes(
      fc.tuple(tenths(-30, 25), fc.oneof(fc.constant(0), tenths(0, 25)), tenths(-30, 10)),
      vector(tenths(1, 12)),
    );
    return checkProperty(
      25,
      furniture,
      fc.array(frame, { minLength: 20, maxLength: 20 }),
      async (solids, frames) => {
        const room = box([-3, 0, -3], [3, 3, 3], { insideOut: true });
        await open(room + solids.map((corners) => box(...corners)).join(''));
        look([0, 1.65, 2.6], [0, 1.65, 0]);
        engine.call('enter_walk', { pageIn });
        for (const { keys, seconds, speed } of frames) {
          for (let key = 0; key < 8; key++)
            engine.call('change_key', { key, down: (keys >> key) & 1, time });
          time += seconds;
          engine.call('steer', { ...VIEW, walking: true, firstPerson: true, speed, time, pageIn });
          const eye = [...new Float64Array(engine.call('get_camera').camera, 0, 3)];
          assert.ok(
            contains(
              [
                [-2.8, 1, -2.8],
                [2.8, 3, 2.8],
              ],
              eye,
            ),
            `out of the room at ${eye}`,
          );
          assert.ok(!solids.some((solid) => contains(solid, eye)), `in furniture at ${eye}`);
        }
      },
    );
  });
});
