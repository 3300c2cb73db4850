// The game's state in words, for those who cannot see the canvas.

/** In the order of pong_state in src/pong/game.h. */
export const STATES = ['menu', 'serving', 'playing', 'game-over', 'quitting'];
const BUTTONS = ['Play', 'Quit'];

/** @param {{ state: number, focus: number, scores: ArrayBuffer }} game */
export function describe({ state, focus, scores }) {
  const [left, right] = new Int32Array(scores);
  if (STATES[state] === 'menu') return `Menu: ${BUTTONS[focus]}`;
  if (STATES[state] === 'quitting') return 'Goodbye';
  if (STATES[state] !== 'game-over') return `${left} to ${right}`;
  return `${left > right ? 'Left' : 'Right'} wins, ${left} to ${right}`;
}
