// Between the scene's axes and the camera's.

/** @import { Light, Vector } from '../../../loader/types.js' */
/** @import { Camera } from '../../../element/camera.js' */

/** @type {(a: number[], b: number[]) => number[]} */
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
/** @param {number[]} way */
const unit = (way) => way.map((value) => value / Math.hypot(...way));

/** The changes that leave a light where it is, in the other space. @param {Light} light @param {Camera} camera @returns {Partial<Light>} */
export function inOtherSpace(
  { space, position = [0, 0, 0], direction = [0, 0, -1] },
  { eye, target, up },
) {
  const back = unit(eye.map((value, axis) => value - target[axis]));
  const across = cross(up, back);
  const right = unit(across.some(Boolean) ? across : cross([back[1], back[2], -back[0]], back));
  const toWorld = new DOMMatrix([...right, 0, ...cross(back, right), 0, ...back, 0, ...eye, 1]);
  const matrix = space === 'camera' ? toWorld : toWorld.inverse();
  /** @type {(vector: Vector, w: number) => Vector} */
  const move = (vector, w) => {
    const { x, y, z } = matrix.transformPoint(new DOMPoint(...vector, w));
    return [x, y, z];
  };
  return {
    space: space === 'camera' ? 'world' : 'camera',
    position: move(position, 1),
    direction: move(direction, 0),
  };
}
