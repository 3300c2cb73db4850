/** By physical position, in the order of pl_key in src/scene/input.h. */
export const KEYS = [
  'KeyW',
  'KeyS',
  'KeyA',
  'KeyD',
  'Space',
  'Shift',
  'ArrowLeft',
  'ArrowRight',
  'ArrowUp',
  'ArrowDown',
];
