// Makes a model's tree of objects and groups from the paths of its parts.

/** @import { Listing } from './catalog.js' */
/** @import { PartNode } from './types.js' */

/** Words in a span_use of src/wasm/full/parts.c. */
const USE_WORDS = 5;

/** @param {Uint32Array} uses */
export function* spansIn(uses) {
  for (let at = 0; at < uses.length; at += USE_WORDS)
    yield {
      piece: uses[at],
      part: uses[at + 1],
      material: uses[at + 2],
      triangles: uses[at + 3],
      mapped: uses[at + 4],
    };
}

/** @param {string} name @returns {PartNode} */
const makeNode = (name) => ({ name, part: null, triangles: 0, materials: [], children: [] });

/** A node that gains children hands its own faces to an unnamed one. @param {PartNode} node */
function makeBranch(node) {
  if (node.part === null) return;
  node.children.push({ ...node, name: '', children: [] });
  Object.assign(node, { part: null, materials: [] });
}

/**
 * Yields often, for `inSlices`.
 * @param {Listing} listing
 * @param {Uint32Array} uses The reply of pl_list_spans.
 */
export function* growTree({ path, names, first }, uses) {
  const triangles = new Float64Array(names.parts.length);
  /** @type {Set<number>[]} */
  const materials = Array(names.parts.length);
  for (const span of spansIn(uses)) {
    triangles[span.part] += span.triangles;
    (materials[span.part] ??= new Set()).add(first.materials + span.material);
    yield;
  }

  const root = makeNode(path);
  /** @type {Map<PartNode, Map<string, PartNode>>} */
  const byName = new Map();
  /** @type {(parent: PartNode, name: string, isNew: boolean) => PartNode} */
  const childOf = (parent, name, isNew) => {
    const siblings = byName.get(parent) ?? new Map();
    const known = siblings.get(name);
    // Parts may share a path, and each is a leaf all the same.
    if (known && !(isNew && known.part !== null)) return known;
    const child = makeNode(name);
    makeBranch(parent);
    parent.children.push(child);
    byName.set(parent, siblings.set(name, child));
    return child;
  };
  for (const [number, partPath] of names.parts.entries()) {
    const steps = partPath.split('\n').filter(Boolean);
    const line = [root];
    for (const [i, step] of steps.entries())
      line.push(childOf(line[i], step, i === steps.length - 1));
    const last = line[steps.length];
    if (last.children.length || last.part !== null) line.push(childOf(last, '', true));
    for (const node of line) node.triangles += triangles[number];
    Object.assign(line[line.length - 1], {
      part: first.parts + number,
      materials: [...(materials[number] ?? [])],
    });
    yield;
  }
  return root;
}
