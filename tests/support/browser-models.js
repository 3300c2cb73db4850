// Small models, and cameras that look at them.
import { quartersPng } from './browser-images.js';

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * OBJ text for a square that faces +Z. Its indices are relative, so panes can be joined.
 * `color` is written after each position, and `normal(x, y)` gives that of a corner.
 */
export function pane(settings = {}) {
  const { center = [0, 0, 0], side = 2, slope = [0, 0], color = [], normal } = settings;
  const { material, hasUvs = true, isReversed } = settings;
  const vertices = CORNERS.flatMap(([x, y]) => {
    const offset = [x, y, slope[0] * x + slope[1] * y];
    const position = center.map((value, axis) => value + (offset[axis] * side) / 2);
    return [
      `v ${[...position, ...color].join(' ')}`,
      ...(hasUvs ? [`vt ${(x + 1) / 2} ${(y + 1) / 2}`] : []),
      ...(normal ? [`vn ${normal(x, y).join(' ')}`] : []),
    ];
  });
  const corners = (isReversed ? [-1, -2, -3, -4] : [-4, -3, -2, -1]).map((index) =>
    `${index}/${hasUvs ? index : ''}/${normal ? index : ''}`.replace(/\/+$/, ''),
  );
  return `${material ? `usemtl ${material}\n` : ''}${vertices.join('\n')}\nf ${corners.join(' ')}\n`;
}

/** The files of a model. `materials` holds the statements of each, by name. */
export const model = (obj, materials, images = {}) => ({
  'model.obj': `mtllib model.mtl\n${obj}`,
  'model.mtl': Object.entries(materials)
    .map(([name, statements]) => `newmtl ${name}\n${statements}\n`)
    .join(''),
  ...images,
});

export const PAINTS = { red: 'Kd 1 0 0', green: 'Kd 0 1 0', blue: 'Kd 0 0 1' };

/** One pane of one material. */
export const paneOf = (statements, images) =>
  model(pane({ material: 'only' }), { only: statements }, images);

export const texturedPane = () => paneOf('map_Kd skin.png', { 'skin.png': quartersPng() });

/** OBJ text for rolling ground that covers a pane, of 2 × `cells`² triangles and no normals. */
export function terrain(cells) {
  const lines = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const [x, y] = [column, row].map((step) => (2 * step) / cells - 1);
      const position = [x, y, 0.1 * Math.sin(6 * x) * Math.cos(5 * y)];
      lines.push(`v ${position.map((value) => value.toFixed(6)).join(' ')}`);
    }
  }
  for (let cell = 0; cell < cells * cells; cell++) {
    const first = cell + Math.floor(cell / cells) + 1;
    lines.push(`f ${first} ${first + 1} ${first + cells + 2} ${first + cells + 1}`);
  }
  return `${lines.join('\n')}\n`;
}

/** A camera that sees `span` units from top to bottom at `target`, from +Z or from behind. */
export function facing(settings = {}) {
  const { target = [0, 0, 0], span = 2, fromBehind, projection = 'perspective' } = settings;
  const distance = (span / 2 / Math.tan(Math.PI / 8)) * (fromBehind ? -1 : 1);
  const eye = [target[0], target[1], target[2] + distance];
  return { eye, target, up: [0, 1, 0], fov: 45, projection };
}
