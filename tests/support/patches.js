// Patches as text, what they must come to, and the engine's triangles of them.
import { WasmModule } from '../../web/wasm/module.js';
import { loadBuild } from './builds.js';
import { decodeChunks } from './chunks.js';
import { cornerValues } from './geometry.js';
import { statements, times } from './models.js';

/** Rows of control points. */
export const netOf = (columns, rows, pointAt) =>
  times(rows, (row) => times(columns, (column) => pointAt(column, row)));

export const bptOf = (nets) =>
  `${nets.length}\n${nets
    .map((net) => `${net.length - 1} ${net[0].length - 1}\n${statements('', net.flat())}`)
    .join('')}`;

/** One surface with its own vertices, cited backwards. `u` and `v` are its parm values. */
export function surfaceOf(
  net,
  { degree = [3, 3], u = [0, 1], v = [0, 1], range, type, body } = {},
) {
  const points = net.flat();
  return `${statements('v', points)}cstype ${type ?? 'bezier'}
deg ${degree.join(' ')}
surf ${(range ?? [u[0], u.at(-1), v[0], v.at(-1)]).join(' ')} ${points.map((_, i) => i - points.length).join(' ')}
parm u ${u.join(' ')}
parm v ${v.join(' ')}
${body ?? ''}end
`;
}

const between = (a, b, t) => a.map((value, axis) => value + (b[axis] - value) * t);
const onCurve = (points, t) =>
  points.length === 1
    ? points[0]
    : onCurve(
        points.slice(1).map((point, i) => between(points[i], point, t)),
        t,
      );

/** By de Casteljau's algorithm, which the engine does not use for this. */
export const pointOn = (net, u, v) =>
  onCurve(
    net.map((row) => onCurve(row, u)),
    v,
  );

/** How many edges of the triangles have no partner with the very same ends, the other way round. */
export function countOpenEdges(triangles) {
  const balance = new Map();
  for (const triangle of triangles) {
    const corners = cornerValues(triangle).map(String);
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % 3];
      const key = from < to ? `${from} ${to}` : `${to} ${from}`;
      balance.set(key, (balance.get(key) ?? 0) + (from < to ? 1 : -1));
    });
  }
  return [...balance.values()].filter(Boolean).length;
}

/** Gives a function from an opened scene and a level to its patches' triangles. */
export function useTessellator(isSanitized) {
  let engine;
  return async (scene, level) => {
    engine ??= loadBuild(isSanitized ? 'engine-sanitized' : 'engine-full').then(
      ({ factory, module }) => WasmModule.create(factory, module),
    );
    const chunks = [];
    for (const { patches } of scene.known.summaries.values()) {
      for (const { bytes: batch } of patches?.batches ?? []) {
        for (let reply; reply?.done !== 0; chunks.push(...(reply.chunks ?? [])))
          reply = (await engine).call('tessellate_batch', { batch, level, done: reply?.done });
      }
    }
    return decodeChunks(chunks.map(({ bytes }) => bytes)).triangles;
  };
}
