import { MATERIAL_LIBRARY, materialName } from './materials.js';
import { piecesOf } from './obj-writer.js';
import { random } from './random.js';

/** @import { ObjWriter } from './obj-writer.js' */
/** @import { ObjPlan, Recipe } from './catalog.js' */

const PARTS_AROUND = 50;
const LAYERS = 4;
const SEGMENTS = 8;
const RINGS = 9;
const TRIANGLES_PER_PART = 2 * SEGMENTS * (RINGS - 1);
const ASSEMBLY_LENGTH = 2.4;
const PART_LENGTH = 0.13;
const PART_RADIUS = 0.03;

/** Outlines of turned parts: the radius and the height of each ring. */
const PROFILES = [
  {
    name: 'bolt',
    radii: [0.05, 0.4, 0.5, 0.5, 0.55, 1, 1, 0.8, 0.05],
    heights: [0, 0, 0.05, 0.7, 0.75, 0.75, 0.95, 1, 1],
  },
  {
    name: 'spool',
    radii: [0.3, 1, 1, 0.5, 0.45, 0.5, 1, 1, 0.3],
    heights: [0, 0, 0.15, 0.2, 0.5, 0.8, 0.85, 1, 1],
  },
  {
    name: 'nozzle',
    radii: [0.05, 0.9, 0.9, 0.6, 0.5, 0.7, 1, 0.85, 0.05],
    heights: [0, 0, 0.2, 0.3, 0.5, 0.8, 1, 1, 0.6],
  },
];

/**
 * A rotor of small turned parts, each an object with its own material, vertices and quads.
 * @param {Recipe} recipe
 * @returns {ObjPlan}
 */
export function planCad({ triangles, materials = 1 }) {
  const stages = Math.round(triangles / (TRIANGLES_PER_PART * PARTS_AROUND * LAYERS));
  const partCount = stages * LAYERS * PARTS_AROUND;
  const pieces = piecesOf(
    partCount,
    (writer, part) => {
      if (part === 0) writer.text(MATERIAL_LIBRARY).endLine();
      const profile = PROFILES[Math.floor(random(part, 0) * PROFILES.length)];
      writer.text(`o ${profile.name}_${part + 1}`).endLine();
      writer.text(`usemtl ${materialName(Math.floor(random(part, 1) * materials))}`).endLine();
      writeVertices(writer, profile, placePart(part, stages));
      writeQuads(writer, part * RINGS * SEGMENTS + 1);
    },
    500,
  );
  return { triangles: partCount * TRIANGLES_PER_PART, points: 0, pieces };
}

/**
 * Where a part stands on the rotor, whose axis is x.
 * @param {number} part
 * @param {number} stages
 */
function placePart(part, stages) {
  const layer = Math.floor(part / PARTS_AROUND) % LAYERS;
  const along = Math.floor(part / (PARTS_AROUND * LAYERS)) / (stages - 1);
  const hub = 0.24 + 0.1 * Math.cos(9 * along) + 0.1 * along;
  return {
    x: ASSEMBLY_LENGTH * (along - 0.5) + 0.004 * random(part, 2),
    distance: hub + layer * PART_LENGTH,
    bearing: (2 * Math.PI * part) / PARTS_AROUND + along,
    twist: random(part, 3),
  };
}

/**
 * @param {ObjWriter} writer
 * @param {(typeof PROFILES)[number]} profile
 * @param {ReturnType<typeof placePart>} place
 */
function writeVertices(writer, { radii, heights }, { x, distance, bearing, twist }) {
  const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
  /** @type {(radius: number, height: number, segment: number, shift: number) => number[]} */
  const turned = (radius, height, segment, shift) => {
    const angle = twist + (2 * Math.PI * segment) / SEGMENTS;
    const across = radius * Math.sin(angle);
    return [
      shift + radius * Math.cos(angle),
      height * cos - across * sin,
      height * sin + across * cos,
    ];
  };
  const normals = [];
  for (let ring = 0; ring < RINGS; ring++) {
    const [below, above] = [Math.max(ring - 1, 0), Math.min(ring + 1, RINGS - 1)];
    const rise = PART_LENGTH * (heights[above] - heights[below]);
    const flare = PART_RADIUS * (radii[above] - radii[below]);
    const slant = Math.hypot(rise, flare);
    const height = distance + PART_LENGTH * heights[ring];
    for (let segment = 0; segment < SEGMENTS; segment++) {
      writer
        .text('v')
        .numbers(turned(PART_RADIUS * radii[ring], height, segment, x))
        .endLine();
      normals.push(turned(rise / slant, -flare / slant, segment, 0));
    }
  }
  for (const normal of normals) writer.text('vn').numbers(normal).endLine();
}

/**
 * @param {ObjWriter} writer
 * @param {number} firstVertex
 */
function writeQuads(writer, firstVertex) {
  for (let ring = 0; ring < RINGS - 1; ring++) {
    for (let segment = 0; segment < SEGMENTS; segment++) {
      const here = firstVertex + ring * SEGMENTS + segment;
      const next = here - segment + ((segment + 1) % SEGMENTS);
      writer.text('f');
      for (const vertex of [here, here + SEGMENTS, next + SEGMENTS, next])
        writer.corner(vertex, 0, vertex);
      writer.endLine();
    }
  }
}
