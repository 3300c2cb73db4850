// The tree of parts, and hiding, selecting and framing them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { facing, model, PAINTS, pane, terrain } from '../support/browser-models.js';
import { caller, QUARTER_CENTERS, tiles } from '../support/browser-parts.js';
import {
  assertColor,
  assertQuarters,
  BLACK,
  BLUE,
  GREEN,
  RED,
} from '../support/browser-pictures.js';
import { spyOnWebGl } from '../support/browser-spies.js';
import { shareViewer, useBrowser } from '../support/browser.js';

let viewer;
const session = useBrowser();
shareViewer(session, { display: 'unlit', background: 'black' }, (it) => (viewer = it));
const call = caller(() => viewer);

/** A quarter each. The door has two materials, and shares one with the wheel. */
const CAR = model(
  [
    ['o Car\ng Door', 'red'],
    ['', 'green'],
    ['g Wheel', 'green'],
    ['o Road\ng', 'blue'],
  ]
    .map(
      ([names, material], i) =>
        `${names}\n${pane({ center: QUARTER_CENTERS[i], side: 1, material })}`,
    )
    .join(''),
  PAINTS,
);

const assertShows = async (colors) => assertQuarters(await viewer.screenshot(), colors);
const outline = ({ name, part, triangles, children }) =>
  children.length
    ? { [`${name} ${triangles}`]: children.map(outline) }
    : `${name} ${triangles} #${part}`;

test('gives the tree, numbered through all models, with leaves alone as parts', async () => {
  const mixed = `${pane()}o Hull\n${pane()}g Keel\n${pane()}`;
  await viewer.load({ ...CAR, 'boat.obj': mixed, 'plain.obj': pane() });
  const roots = await call('parts');
  const byName = Object.fromEntries(roots.map((root) => [root.name, root]));
  const first = (name) => JSON.stringify(byName[name]).match(/"part":(\d+)/)[1] * 1;
  const [car, boat] = [first('model.obj'), first('boat.obj')];
  assert.deepEqual(outline(byName['model.obj']), {
    'model.obj 8': [{ 'Car 6': [`Door 4 #${car}`, `Wheel 2 #${car + 1}`] }, `Road 2 #${car + 2}`],
  });
  assert.deepEqual(outline(byName['boat.obj']), {
    'boat.obj 6': [` 2 #${boat}`, { 'Hull 4': [` 2 #${boat + 1}`, `Keel 2 #${boat + 2}`] }],
  });
  await call('hide', roots);
  assert.deepEqual((await call('partStates')).hidden.parts, [0, 1, 2, 3, 4, 5, 6]);

  const names = new Map((await call('materials')).map(({ material, name }) => [material, name]));
  const door = byName['model.obj'].children[0].children[0];
  assert.deepEqual(
    door.materials.map((number) => names.get(number)),
    ['red', 'green'],
  );
});

test('hides, shows and isolates by number, name and material, and tells of each change', async () => {
  await viewer.show(CAR, facing());
  const events = await viewer.record('parts-change');
  const steps = [
    ['hide', 1, [RED, GREEN, BLACK, BLUE]],
    ['hide', 'Car', [BLACK, BLACK, BLACK, BLUE]],
    ['show', ['Door'], [RED, GREEN, BLACK, BLUE]],
    ['isolate', { material: 'green' }, [BLACK, GREEN, GREEN, BLACK]],
    ['isolate', ['Door', { material: 'green' }], [BLACK, GREEN, BLACK, BLACK]],
    ['isolate', 'Road', [BLACK, BLACK, BLACK, BLUE]],
    ['show', undefined, [RED, GREEN, GREEN, BLUE]],
    ['hide', { material: 2 }, [RED, BLACK, BLACK, BLUE]],
  ];
  for (const [method, targets, colors] of steps) {
    await call(method, targets);
    await assertShows(colors);
  }
  await call('hide', { material: 'green' });
  for (const bad of [3, -1, 0.5, 'Boot', { material: 'mauve' }, null, {}])
    assert.equal(await call('hide', ['Road', bad]), 'bad-argument', JSON.stringify(bad));
  const told = await events();
  assert.equal(told.length, steps.length, 'what changes nothing is not told');
  assert.deepEqual(told.at(-1).hidden, { parts: [], materials: [2] });
});

test('what is hidden outlasts an addition and a lost context, but not a load', async () => {
  await viewer.show(CAR, facing());
  await call('hide', 'Door');
  await viewer.add({ 'far.obj': pane({ center: [9, 0, 0] }) });
  await viewer.run((element) => {
    const canvas = element.shadowRoot.querySelector('canvas');
    const context = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => context.restoreContext()));
    context.loseContext();
  });
  await assertShows([BLACK, BLACK, GREEN, BLUE]);
  const events = await viewer.record('parts-change');
  await viewer.show(CAR, facing());
  await assertShows([RED, GREEN, GREEN, BLUE]);
  assert.deepEqual(
    (await events()).map(({ hidden }) => hidden.parts),
    [[]],
  );
});

test('the selection is tinted, also behind other parts, but not in a screenshot', async () => {
  const behind = `o Cellar\n${pane({ center: [0.5, -0.5, -0.1], side: 1, material: 'red' })}`;
  await viewer.show({ ...CAR, 'model.obj': CAR['model.obj'] + behind }, facing());
  await call('select', ['Wheel', 'Cellar']);
  const picture = await viewer.onScreen();
  const [door, wheel, road] = [
    picture.at(0.65, 0.25),
    picture.at(0.35, 0.75),
    picture.at(0.65, 0.75),
  ];
  assertColor(door, GREEN);
  assert.ok(wheel[0] > 120 && wheel[1] > 120, `the wheel is ${wheel}`);
  assert.ok(road[0] > 30 && road[0] < 90 && road[2] > 150, `the road is ${road}`);
  await assertShows([RED, GREEN, GREEN, BLUE]);
  await call('select');
  assertColor((await viewer.onScreen()).at(0.35, 0.75), GREEN);
});

test('frames parts, a material, or all that is shown, where they were placed', async () => {
  await viewer.show(CAR, facing());
  await viewer.run((element) => element.place(0, { position: [500_000, 0, 0] }));
  const targetAfter = async (targets) => (
    await call('frameParts', targets),
    (await viewer.camera()).target
  );
  assert.deepEqual(await targetAfter('Wheel'), [499_999.5, -0.5, 0]);
  assert.ok((await viewer.screenshot()).share(GREEN) > 0.5);
  assert.deepEqual(await targetAfter({ material: 'red' }), [499_999.5, 0.5, 0]);
  await call('hide', 'Door');
  assert.deepEqual(await targetAfter(undefined), [500_000, -0.5, 0]);
});

test('a hidden part hides no hotspot', async (t) => {
  await viewer.show(CAR, facing());
  const stateAfter = (hidden) =>
    viewer.run(async (element, hidden) => {
      element.innerHTML = '<i slot="hotspot" data-position="0.5 -0.5 -0.5"></i>';
      await element.hide(hidden);
      await element.rendered();
      return element.firstChild.dataset.state;
    }, hidden);
  t.after(() => viewer.run((element) => element.replaceChildren()));
  assert.equal(await stateAfter('Door'), 'occluded');
  assert.equal(await stateAfter('Road'), 'visible');
});

test('a hidden part casts no shadow', async () => {
  await viewer.set({ display: 'shaded', shadows: true, groundShadow: false });
  const wall = `o Wall\n${pane({ side: 4 })}`;
  await viewer.show({ 'wall.obj': wall }, facing());
  await viewer.run((element) => element.equip());
  const bare = await viewer.screenshot();
  // Out of view, between the key light and the middle of the wall.
  const awning = `o Awning\n${pane({ center: [-1.35, 1.8, 3], side: 1 })}`;
  await viewer.show({ 'porch.obj': wall + awning }, facing());
  assert.ok((await viewer.screenshot()).difference(bare, 10) > 0.1);
  await call('hide', 'Awning');
  assert.equal((await viewer.screenshot()).difference(bare, 10), 0);
});

for (const opacity of [1, 0.5]) {
  test(`scattered hidden parts of opacity ${opacity} leave just the others, in few draw calls`, async () => {
    const materials = { red: `Kd 1 0 0\nd ${opacity}`, blue: `Kd 0 0 1\nd ${opacity}` };
    const isRed = (i) => i < 200;
    await viewer.show(
      model(
        tiles(20, (i) => ({ material: isRed(i) ? 'red' : 'blue' })),
        materials,
      ),
      facing(),
    );
    const numbers = Array.from({ length: 400 }, (_, i) => i);
    await call(
      'select',
      numbers.filter((i) => i % 2),
    );
    for (const isHidden of [(i) => i % 3 === 0, (i) => i % 7 > 1, (i) => i === 5]) {
      await call(
        'isolate',
        numbers.filter((i) => !isHidden(i)),
      );
      const picture = await viewer.screenshot({ width: 80, height: 80 });
      for (const i of numbers) {
        const color = isHidden(i) ? BLACK : (isRed(i) ? RED : BLUE).map((level) => level * opacity);
        assertColor(
          picture.pixel(4 * (i % 20) + 2, 4 * Math.floor(i / 20) + 2),
          color,
          3,
          `tile ${i}`,
        );
      }
      if (opacity === 1) await call('select');
      const draws = await viewer.run(async (element) => {
        const gl = element.shadowRoot.querySelector('canvas').getContext('webgl2');
        let draws = 0;
        gl.drawElements = () => draws++;
        await element.rendered();
        delete gl.drawElements;
        return draws;
      });
      assert.ok(opacity < 1 || (draws > 0 && draws <= 8), `${draws} draw calls`);
    }
  });
}

test('coarser levels leave out a hidden part too', async () => {
  const own = await session.openViewer({ prepare: spyOnWebGl, attributes: 'background="blue"' });
  const lines = terrain(400).split('\n');
  lines.splice(lines.length - 1 - 400 * 100, 0, 'o North');
  const { triangles } = await own.load({ 'heavy.obj': lines.join('\n') });
  await own.run((element) => element.hide('North').then(() => element.simplified));
  await own.run((element, camera) => {
    window.pictures.length = 0;
    setInterval(() => (element.camera = camera));
  }, facing());
  await own.until(() => window.pictures.length > 2);
  const moving = await own.run(() => window.pictures.at(-2));
  assert.ok(moving > 0 && moving < triangles / 2, `${moving} of ${triangles} are drawn`);
  const picture = await own.onScreenNow();
  assertColor(picture.at(0.5, 0.15), BLUE);
  assert.ok(picture.at(0.5, 0.35)[0] > 50, 'the rest is there');
});

test('no picture of a file that is read again shows what is hidden, or is out of place', async () => {
  const hide = (targets) => () => call('hide', targets);
  const shift = () => viewer.run((element) => element.place(0, { position: [0, -1, 0] }));
  const kinds = [
    ['load', hide('Door')],
    ['load', shift],
    ['add', hide({ material: 'red' })],
  ];
  // Long enough for a first range, which an early picture needs.
  const head = `${CAR['model.obj']}${'#'.repeat(99).concat('\n').repeat(45_000)}`;
  for (const [method, setUp] of kinds) {
    session.server.put(CAR);
    const url = session.server.url('model.obj');
    await viewer.show(url, facing());
    await setUp();
    const release = session.server.putSlowly('model.obj', head);
    const early = await viewer.expectEvent('progress', { visible: true });
    const loading = viewer.run(
      (it, [method, url]) => it[method](url, { keepCamera: true }),
      [method, url],
    );
    await early();
    const pictures = [await viewer.onScreenNow()];
    release();
    await loading;
    for (const picture of [...pictures, await viewer.onScreen()]) {
      assertColor(picture.at(0.3, 0.25), BLACK);
      assert.notDeepEqual(picture.at(0.7, 0.75).slice(0, 3), BLACK);
    }
  }
});
