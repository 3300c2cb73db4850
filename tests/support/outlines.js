// Counter-clockwise outlines in the plane. Their corners are whole numbers, so areas are exact.
import * as fc from 'fast-check';
import { times } from './models.js';

const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const polar = (radius, angle) =>
  [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(radius * part));

export const signedArea = (outline) =>
  outline.reduce((sum, at, i) => sum + turn(outline[0], outline.at(i - 1), at), 0) / 2;

export const star = (count) =>
  times(count, (i) => polar(i % 2 ? 4e6 : 8e6, (2 * Math.PI * i) / count));

export function comb(count) {
  const teeth = times(count / 4, (i) => [
    [-2 * i, 1],
    [-2 * i, 1000],
    [-2 * i - 1, 1000],
    [-2 * i - 1, 1],
  ]).flat();
  teeth[0][1] = teeth[count - 1][1] = 0;
  return teeth;
}

export function spiral(count, turns = 50) {
  const edge = (inset) =>
    times(count / 2, (i) => {
      const turned = (2 * turns * i) / count;
      return polar(1e5 * (2 + turned - inset), 2 * Math.PI * turned);
    });
  return [...edge(0), ...edge(0.5).reverse()];
}

function segmentsMeet(a, b, c, d) {
  const overlaps = (axis) =>
    Math.max(a[axis], b[axis]) >= Math.min(c[axis], d[axis]) &&
    Math.max(c[axis], d[axis]) >= Math.min(a[axis], b[axis]);
  const straddle = turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0;
  return straddle && overlaps(0) && overlaps(1);
}

function isSimple(outline) {
  const edges = outline.map((to, i) => [outline.at(i - 1), to]);
  return edges.every((edge, i) =>
    edges.slice(i + 2, i ? undefined : -1).every((other) => !segmentsMeet(...edge, ...other)),
  );
}

const coordinate = fc.integer({ min: 0, max: 12 });

/** Grown from a square by pulling edges to random points. The small grid makes many line up. */
export const simpleOutlines = fc
  .array(fc.tuple(fc.nat(99), coordinate, coordinate), { maxLength: 120, size: 'max' })
  .map((pulls) => {
    let outline = times(4, (i) => [i % 3 ? 9 : 3, i > 1 ? 9 : 3]);
    for (const [edge, ...point] of pulls) {
      const pulled = outline.toSpliced(edge % outline.length, 0, point);
      if (isSimple(pulled) && signedArea(pulled) > 0) outline = pulled;
    }
    return outline;
  });

/**
 * A plate with a row of holes, as exporters write it: each hole runs clockwise and hangs by a
 * bridge of no width from the bottom edge, or from the hole before it.
 */
export const bridgedOutlines = fc
  .array(fc.tuple(fc.boolean(), ...times(4, () => fc.integer({ min: 1, max: 4 }))), {
    minLength: 1,
    maxLength: 6,
  })
  .map((holes) => {
    let [outline, rightTip] = [[[0, 0]]];
    holes.forEach(([chained, ...reach], i) => {
      const x = 10 * i + 5;
      const [bottom, left] = [
        [x, 5 - reach[0]],
        [x - reach[1], 5],
      ];
      const [top, right] = [
        [x, 5 + reach[2]],
        [x + reach[3], 5],
      ];
      const foot = [x, 0];
      outline =
        chained && rightTip
          ? outline.toSpliced(
              outline.indexOf(rightTip) + 1,
              0,
              left,
              top,
              right,
              bottom,
              left,
              rightTip,
            )
          : [...outline, foot, bottom, left, top, right, bottom, foot];
      rightTip = right;
    });
    const width = 10 * holes.length;
    return [...outline, [width, 0], [width, 10], [0, 10]];
  });

const withoutStraightCorners = (outline) =>
  outline.filter((at, i) => {
    const [before, after] = [outline.at(i - 1), outline[(i + 1) % outline.length]];
    return at.some((value, axis) => 2 * value !== before[axis] + after[axis]);
  });

/** Grown square by square, each across one edge, which leaves slits, holes and pinched corners. */
export const slitOutlines = fc
  .tuple(fc.array(fc.nat(999), { maxLength: 80, size: 'max' }), fc.boolean())
  .map(([edges, plain]) => {
    const outline = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ];
    const covered = new Set(['1,1']);
    for (const edge of edges) {
      const at = edge % outline.length;
      const [from, to] = [outline.at(at - 1), outline[at]];
      const pushOut = ([x, y]) => [x + to[1] - from[1], y + from[0] - to[0]];
      const square = `${pushOut(to).map((value, axis) => value + from[axis])}`;
      if (!covered.has(square)) outline.splice(at, 0, pushOut(from), pushOut(to));
      covered.add(square);
    }
    return plain ? withoutStraightCorners(outline) : outline;
  });
