import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Preferences } from '../../web/app/preferences.js';
import { Settings } from '../../web/app/settings.js';

function useStorage(text) {
  const value = { getItem: () => text, setItem: (_, newer) => (text = newer) };
  Object.defineProperty(globalThis, 'localStorage', { value, configurable: true });
}

const stored = (values, version = 1) => JSON.stringify({ version, values });

test('damaged storage, or that of another version, counts as empty and is written over', () => {
  for (const text of [
    null,
    '{"version":1',
    'null',
    stored(null),
    stored([]),
    stored({ a: 2 }, 9),
  ]) {
    useStorage(text);
    assert.equal(new Settings().get('a', 1), 1, text);
    new Settings().set('a', 3);
    assert.equal(new Settings().get('a', 1), 3, text);
  }
});

test('a bad value costs only itself', () => {
  useStorage(stored({ 'option.display': 'x-ray', 'option.grid': 'no', 'option.speed': 3 }));
  const viewer = Object.assign(new EventTarget(), {
    options: { display: 'shaded', grid: true, speed: 1 },
    set: (options) => (viewer.options = { ...viewer.options, ...options }),
  });
  new Preferences(viewer, new Settings());
  assert.deepEqual(viewer.options, { display: 'shaded', grid: true, speed: 3 });
});

test("two tabs keep each other's choices", () => {
  useStorage(null);
  const [first, second] = [new Settings(), new Settings()];
  first.set('a', 1);
  second.set('b', 2);
  assert.deepEqual([new Settings().get('a', 0), new Settings().get('b', 0)], [1, 2]);
});

test('where storage is blocked, a choice lasts for the visit', () => {
  Object.defineProperty(globalThis, 'localStorage', {
    configurable: true,
    get() {
      throw new DOMException('Blocked', 'SecurityError');
    },
  });
  const settings = new Settings();
  settings.set('a', 2);
  assert.equal(settings.get('a', 1), 2);
});
