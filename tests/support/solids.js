// Meshes whose measures are known, as `{ positions, faces }` for `objOf`.
import { times } from './models.js';

/** Its faces are quads that point outwards: -X, +X, -Y, +Y, -Z and +Z. */
export const cube = (side = 20, low = [0, 0, 0]) => ({
  positions: times(8, (corner) => low.map((start, axis) => start + side * ((corner >> axis) & 1))),
  faces: [
    [1, 5, 7, 3],
    [2, 4, 8, 6],
    [1, 2, 6, 5],
    [3, 7, 8, 4],
    [1, 3, 4, 2],
    [5, 6, 8, 7],
  ],
});

/** Round the Z axis, of `steps` by `steps` quads. */
export function torus(steps, { ring = 30, tube = 10, center = [0, 0, 0] } = {}) {
  const positions = times(steps * steps, (i) => {
    const [u, v] = [Math.floor(i / steps), i % steps].map((k) => (2 * Math.PI * k) / steps);
    const radius = ring + tube * Math.cos(v);
    const offset = [radius * Math.cos(u), radius * Math.sin(u), tube * Math.sin(v)];
    return offset.map((value, axis) => Number((center[axis] + value).toFixed(6)));
  });
  const at = (u, v) => (u % steps) * steps + (v % steps) + 1;
  const faces = times(steps * steps, (i) => {
    const [u, v] = [Math.floor(i / steps), i % steps];
    return [at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)];
  });
  return { positions, faces };
}

/** That of `torus`: its section's area, swept along a polygon. */
export function torusVolume(steps, { ring = 30, tube = 10 } = {}) {
  const turn = steps * Math.sin((2 * Math.PI) / steps);
  return (turn / 2) * tube ** 2 * turn * ring;
}

/** With the faces of those numbers reversed, or all. */
export const flipped = ({ positions, faces }, numbers) => ({
  positions,
  faces: faces.map((face, i) => (!numbers || numbers.includes(i) ? [...face].reverse() : face)),
});

export const without = ({ positions, faces }, numbers) => ({
  positions,
  faces: faces.filter((_, i) => !numbers.includes(i)),
});

/** They share no index. */
export const together = (...meshes) =>
  meshes.reduce((all, { positions, faces }) => ({
    positions: all.positions.concat(positions),
    faces: all.faces.concat(faces.map((face) => face.map((i) => i + all.positions.length))),
  }));

/** Each face gets vertices of its own. */
export const unwelded = ({ positions, faces }) => {
  let count = 0;
  return {
    positions: faces.flatMap((face) => face.map((i) => positions[i - 1])),
    faces: faces.map((face) => face.map(() => ++count)),
  };
};
