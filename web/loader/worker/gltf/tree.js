// Walks the node tree: which meshes are shown, where, in what pose, and as which part.
import { combine, fromMatrix, fromParts, IDENTITY } from './affine.js';
import { countText, damaged, Fault, GLTF_LIMITS, tidy } from './faults.js';

/** @import { Accessor, Node, Skin } from '@gltf-transform/core' */
/** @import { InstancedMesh, Visibility } from '@gltf-transform/extensions' */
/** @import { Asset } from './document.js' */
/** @import { Storage } from './storage.js' */
/** @import { Affine, Shape } from './types.js' */
/** @typedef {{ steps: string[], taken: Map<string, number> }} Branch `taken` counts the names under it. */

/** Each part holds its whole path, so deeper nodes are listed at this depth. */
const DEEPEST = 32;
export const PLACEMENT_NUMBERS = 13;
const INSTANCE_PARTS = Object.entries({
  TRANSLATION: [0, 0, 0],
  ROTATION: [0, 0, 0, 1],
  SCALE: [1, 1, 1],
});

/** @param {Node} node */
const instancingOf = (node) =>
  /** @type {InstancedMesh | null} */ (node.getExtension('EXT_mesh_gpu_instancing'));

/** A branch for `name` under `parent`, numbered if it is not the first of that name. @param {Branch} parent @param {string} name */
function branchOff(parent, name) {
  const count = (parent.taken.get(name) ?? 0) + 1;
  parent.taken.set(name, count);
  return { steps: [...parent.steps, count > 1 ? `${name} (${count})` : name], taken: new Map() };
}

export class Tree {
  /** @type {Map<Node, Affine>} Of every node, since joints need not be in the scene. */
  transforms = new Map();
  /** @type {Node[]} */
  shown = [];
  /** @type {string[]} */
  partNames = [];
  /** @type {Map<Node, number>} */
  #parts = new Map();
  #asset;
  #storage;

  /** @param {Asset} asset @param {Storage} storage */
  constructor(asset, storage) {
    this.#asset = asset;
    this.#storage = storage;
    const nodes = asset.root.listNodes();
    const children = new Set(nodes.flatMap((node) => node.listChildren()));
    const roots = new Set(nodes.filter((node) => !children.has(node)));
    this.#locate(roots);
    // Without scenes, the file is a library of nodes. A child that a scene lists is shown once.
    const scene = asset.json.scenes?.[asset.json.scene ?? 0];
    const listed = new Set(scene ? scene.nodes?.map((index) => nodes[index]) : roots);
    this.#name([...listed].filter((node) => roots.has(node)));
  }

  /** @param {Node} node */
  #transformOf(node) {
    return this.transforms.get(node) ?? IDENTITY;
  }

  /** @param {Set<Node>} roots */
  #locate(roots) {
    const queue = [...roots].map((node) => ({ node, above: IDENTITY }));
    for (const { node, above } of queue) {
      // The library takes a matrix apart, which loses any shear and fails on a scale of zero.
      const matrix = this.#asset.json.nodes?.[this.#asset.indexOf(node)].matrix;
      const transform = combine(above, fromMatrix(matrix ?? node.getMatrix()));
      this.transforms.set(node, transform);
      for (const child of node.listChildren()) queue.push({ node: child, above: transform });
    }
  }

  /** Depth first, so that parts are numbered as a tree lists them. @param {Node[]} roots */
  #name(roots) {
    /** @type {Branch} */
    const top = { steps: [], taken: new Map() };
    const stack = roots.reverse().map((node) => ({ node, parent: top }));
    for (let next; (next = stack.pop());) {
      const { node, parent } = next;
      const visibility = /** @type {Visibility | null} */ (
        node.getExtension('KHR_node_visibility')
      );
      if (visibility?.getVisible() === false) continue;
      const mesh = node.getMesh();
      const name =
        tidy(node.getName()) ||
        (mesh && (tidy(mesh.getName()) || `Node ${this.#asset.indexOf(node)}`));
      const own = name ? branchOff(parent, name) : parent;
      this.shown.push(node);
      if (mesh) this.#parts.set(node, this.partNames.push(own.steps.join('\n')) - 1);
      const below = own.steps.length < DEEPEST ? own : parent;
      for (const child of node.listChildren().reverse()) stack.push({ node: child, parent: below });
    }
  }

  /** Where each joint takes its vertices. @param {Skin} skin */
  async #poseOf(skin) {
    const [joints, accessor] = [skin.listJoints(), skin.getInverseBindMatrices()];
    const inverses = accessor && (await this.#numbers(accessor, 16, joints.length));
    return Float64Array.from(
      joints.flatMap((joint, i) =>
        combine(
          this.#transformOf(joint),
          inverses ? fromMatrix(inverses.subarray(16 * i)) : IDENTITY,
        ),
      ),
    );
  }

  /** @param {Accessor} accessor @param {number} width @param {number} count */
  async #numbers(accessor, width, count) {
    const index = this.#asset.indexOf(accessor);
    const numbers = await this.#storage.numbers(index);
    if (accessor.getElementSize() !== width || numbers.length < width * count)
      throw damaged(
        `accessors[${index}] does not hold ${countText(count)} items of ${width} numbers`,
      );
    return numbers;
  }

  /** @param {Node} node */
  #copiesOf(node) {
    const [accessor] = instancingOf(node)?.listAttributes() ?? [];
    return accessor ? (this.#asset.json.accessors?.[this.#asset.indexOf(accessor)].count ?? 0) : 1;
  }

  /** The nodes that show a mesh in the same pose share a shape. */
  async listShapes() {
    /** @type {Map<string, Shape>} */
    const shapes = new Map();
    /** @type {Map<Skin, Float64Array>} */
    const poses = new Map();
    let placed = 0;
    for (const [node, part] of this.#parts) {
      const [mesh, skin, copies] = [node.getMesh(), node.getSkin(), this.#copiesOf(node)];
      if (!mesh) continue;
      placed += copies * mesh.listPrimitives().length;
      if (placed > GLTF_LIMITS.copies)
        throw new Fault('too-many-instances', `${countText(GLTF_LIMITS.copies)} primitives`);
      if (skin && !poses.has(skin)) poses.set(skin, await this.#poseOf(skin));
      const own = this.#asset.json.nodes?.[this.#asset.indexOf(node)];
      const key = `${own?.mesh} ${own?.skin} ${own?.weights}`;
      const weights = own?.weights ?? mesh.getWeights();
      const pose = skin ? poses.get(skin) : undefined;
      const shape = shapes.get(key) ?? { mesh, weights, pose, users: [], copies: 0 };
      shapes.set(key, shape);
      // Joints alone place a skinned mesh.
      const isSkinned = skin && mesh.listPrimitives().some((each) => each.getAttribute('JOINTS_0'));
      shape.users.push({
        node,
        part,
        copies,
        transform: isSkinned ? IDENTITY : this.#transformOf(node),
      });
      shape.copies += copies;
    }
    return [...shapes.values()].filter(
      ({ mesh, copies }) => copies && mesh.listPrimitives().length,
    );
  }

  /** A `placement` of src/wasm/toolkit/gltf.c for each copy. @param {Shape} shape */
  async placementsOf({ users, copies: total }) {
    const placements = new Float64Array(total * PLACEMENT_NUMBERS);
    let end = 0;
    for (const { node, transform, part, copies } of users) {
      const instances = await this.#instancesOf(node, copies);
      for (let i = 0; i < copies; i++, end += PLACEMENT_NUMBERS) {
        placements.set(instances ? combine(transform, instances(i)) : transform, end);
        placements[end + PLACEMENT_NUMBERS - 1] = part;
      }
    }
    return placements;
  }

  /** Gives each instance's own transform. @param {Node} node @param {number} count */
  async #instancesOf(node, count) {
    const instancing = instancingOf(node);
    if (!instancing) return undefined;
    const reading = INSTANCE_PARTS.map(async ([semantic, usual]) => {
      const [accessor, width] = [instancing.getAttribute(semantic), usual.length];
      const all = accessor && (await this.#numbers(accessor, width, count));
      return (/** @type {number} */ i) => all?.subarray(width * i, width * (i + 1)) ?? usual;
    });
    const parts = await Promise.all(reading);
    return (/** @type {number} */ i) => fromParts(...parts.map((part) => part(i)));
  }
}
