import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import { KEYS } from '../../web/element/keys.js';
import { STATES } from '../../web/pong/status.js';
import { WasmModule } from '../../web/wasm/module.js';
import { loadBuild } from '../support/builds.js';

const SIZE = { width: 1680, height: 945 };
/** At that size. */
const PIXELS_PER_UNIT = 100;
const FRAME = 1 / 60;
const SOUNDS = ['pressed', 'focus', 'bounce', 'score'];
const loudness = (samples) => Math.max(...new Float32Array(samples));

class Match {
  sounds = [];
  #time = 0;

  constructor(wasm) {
    this.wasm = wasm;
    this.#update();
  }

  #update() {
    const game = this.wasm.call('update_game', { time: this.#time, ...SIZE });
    this.state = STATES[game.state];
    this.scores = [...new Int32Array(game.scores)];
    this.paddles = [...new Float32Array(game.paddles)];
    this.ball = [...new Float32Array(game.ball)];
    for (const { kind, left, right } of game.sounds ?? [])
      this.sounds.push({
        kind: SOUNDS[kind],
        pan: loudness(right) - loudness(left),
        x: this.ball[0],
      });
  }

  send(name, request) {
    this.wasm.call(name, { ...request, time: this.#time });
    this.#update();
  }

  key(code, down) {
    this.send('change_key', { key: [...KEYS, 'Enter', 'Escape'].indexOf(code), down });
  }

  press(...codes) {
    for (const code of codes) for (const down of [true, false]) this.key(code, down);
  }

  touch(name, id, [x, y]) {
    const pixel = (unit, size) => size / 2 + unit * PIXELS_PER_UNIT;
    this.send(name, { id, x: pixel(x, SIZE.width), y: pixel(y, SIZE.height) });
  }

  /** Plays for `seconds`, or until `eachFrame` gives true. */
  play(seconds, eachFrame, frame = FRAME) {
    for (const end = this.#time + seconds; this.#time < end && !eachFrame?.(); this.#update())
      this.#time += frame;
  }

  /** Two fingers, one for each paddle, at the heights that `aim` gives. */
  playByTouch(seconds, aim) {
    for (const id of [-1, 1]) this.touch('press_pointer', id, [5 * id, 0]);
    this.play(seconds, () => {
      aim(this.ball[1]).forEach((y, side) =>
        this.touch('move_pointer', 2 * side - 1, [10 * side - 5, y]),
      );
      return this.state === 'game-over';
    });
  }
}

const dodge = (y) => (y > 0 ? -4 : 4);

describe('Pong', () => {
  const build = loadBuild('pong');
  const newMatch = async () =>
    new Match(await WasmModule.create((await build).factory, (await build).module));
  let match;
  beforeEach(async () => (match = await newMatch()));

  test("either player's keys move through the menu, and Enter chooses", () => {
    match.press('KeyS', 'ArrowUp', 'ArrowDown', 'Enter');
    assert.equal(match.state, 'quitting');
    assert.deepEqual(
      match.sounds.map(({ kind }) => kind),
      ['focus', 'focus', 'focus', 'pressed'],
    );
  });

  test('a tap chooses the button under it', () => {
    match.touch('press_pointer', 1, [6, 0.6]);
    assert.equal(match.state, 'menu');
    match.touch('press_pointer', 2, [0, 0.6]);
    assert.equal(match.state, 'serving');
  });

  test('paddles move while the ball waits in the middle, and stop at the walls', () => {
    match.press('Enter');
    match.key('KeyW', true);
    match.key('ArrowDown', true);
    match.play(0.8);
    assert.deepEqual([match.state, match.ball], ['serving', [0, 0]]);
    assert.deepEqual(match.paddles, [Math.fround(-3.7), Math.fround(3.7)]);
    match.play(0.4);
    assert.equal(match.state, 'playing');
  });

  test('a key that is let go in another state does not stick, nor does Enter act twice', () => {
    match.key('Enter', true);
    match.key('KeyW', true);
    match.press('Escape');
    match.play(0.5);
    assert.equal(match.state, 'menu');
    match.key('KeyW', false);
    match.key('Enter', false);
    match.press('Enter');
    match.play(0.5);
    assert.deepEqual([match.state, match.paddles], ['serving', [0, 0]]);
  });

  test('a scripted match ends three to none, shows that, and returns to the menu', () => {
    match.press('Enter');
    match.playByTouch(60, (y) => [y, match.ball[0] > 5 ? match.paddles[1] : dodge(y)]);
    assert.deepEqual([match.state, match.scores], ['game-over', [3, 0]]);
    assert.equal(match.sounds.filter(({ kind }) => kind === 'score').length, 3);
    match.play(2);
    assert.equal(match.state, 'game-over');
    match.play(2);
    assert.equal(match.state, 'menu');
  });

  test('the ball never gets through a paddle or a wall, and bounces sound from their side', () => {
    match.press('Enter');
    let [highest, fastest, before] = [0, 0, 0];
    match.playByTouch(60, (y) => {
      highest = Math.max(highest, Math.abs(y));
      [fastest, before] = [Math.max(fastest, Math.abs(match.ball[0] - before)), match.ball[0]];
      return [y + 0.25, y + 0.25];
    });
    assert.deepEqual(match.scores, [0, 0]);
    assert.ok(fastest > 0.4, 'it came to move more than its own size in a frame');
    assert.ok(highest > 4 && highest < 4.35, `${highest}`);
    const aside = match.sounds.filter(({ kind, x }) => kind === 'bounce' && Math.abs(x) > 1);
    assert.ok(aside.length > 30 && aside.every(({ pan, x }) => pan * x > 0));
  });

  test('the frame rate makes no difference', async () => {
    const other = await newMatch();
    for (const [each, frame] of [
      [match, 1 / 8],
      [other, 1 / 128],
    ]) {
      each.press('Enter');
      each.play(2, undefined, frame);
    }
    assert.notDeepEqual(match.ball, [0, 0]);
    assert.deepEqual(match.ball, other.ball);
  });

  test("the computer returns the ball, and the right player's keys then move the left paddle", () => {
    match.send('set_up_game', { againstComputer: true });
    match.press('Enter');
    match.key('ArrowUp', true);
    match.play(0.2);
    assert.ok(match.paddles[0] < -1 && match.paddles[1] === 0);
    match.playByTouch(12, (y) => [y, y]);
    assert.ok(match.sounds.some(({ kind, x }) => kind === 'bounce' && x > 6.5));
    assert.deepEqual(match.scores, [0, 0]);
  });
});
