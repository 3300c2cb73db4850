// The tree of parts and materials as rows: which are open, found, hidden and selected.
import { KINDS } from '../../../element/full/parts/catalog.js';
import { inSlices } from '../../../element/full/slices.js';

/** @import { MaterialDetails } from '../../../element/full/materials/types.js' */
/** @import { Numbers, PartNode, PartStates, Target } from '../../../element/full/parts/types.js' */
/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} triangles
 * @property {keyof Numbers} kind
 * @property {number | null} number Of a leaf's part or material.
 * @property {MaterialDetails} [details]
 * @property {Row | null} parent
 * @property {number} depth
 * @property {number} position Among its siblings, from 1.
 * @property {number} siblings
 * @property {number} index In the order of reading. What is under it follows, up to `end`.
 * @property {number} end
 * @property {number} leaves
 * @property {number} hidden How many of its leaves.
 * @property {number} selected Likewise.
 * @property {boolean} isOpen
 * @property {boolean} isFound
 */
/** @typedef {{ name: string, triangles: number, part?: number | null, children?: Branch[] }} Branch */

/** A tree of no more rows than this starts wholly open. */
const FEW_ROWS = 40;

/** @param {Row} row */
export const isLeaf = (row) => row.end === row.index + 1;

export class Outline {
  /** @type {Row[]} */
  rows = [];
  /** @type {Row[]} Those that the list shows. */
  listed = [];
  /** @type {Row[] | null} Null without a search. */
  found = null;
  /** @type {Row[]} The parts among them, or else the materials. Isolating both would show only what they share. */
  matches = [];
  /** @type {Record<keyof Numbers, Row[]>} */
  #leaves = { parts: [], materials: [] };

  /** @param {PartNode[]} models @param {MaterialDetails[]} materials */
  static async of(models, materials) {
    const outline = new Outline();
    await inSlices(outline.#fill(models, materials));
    return outline;
  }

  /** @param {PartNode[]} models @param {MaterialDetails[]} materials */
  *#fill(models, materials) {
    const triangles = models.reduce((sum, model) => sum + model.triangles, 0);
    const hasNamed = materials.some(({ name }) => name);
    yield* this.#addRows(
      [...models, ...(hasNamed ? [{ name: 'Materials', triangles, children: materials }] : [])],
      models.length,
    );
    for (let i = this.rows.length - 1; i >= 0; i--) {
      const row = this.rows[i];
      row.isOpen = !row.depth || this.rows.length <= FEW_ROWS;
      if (!row.parent) continue;
      row.parent.end = Math.max(row.parent.end, row.end);
      row.parent.leaves += row.leaves;
    }
    yield;
    this.#list();
  }

  /** With a stack of its own, since a tree may be of any depth. @param {Branch[]} roots @param {number} modelCount */
  *#addRows(roots, modelCount) {
    /** @type {{ nodes: Branch[], next: number, parent: Row | null }[]} */
    const stack = [{ nodes: roots, next: 0, parent: null }];
    while (stack.length) {
      const top = stack[stack.length - 1];
      const [node, { parent }] = [top.nodes[top.next++], top];
      if (!node) {
        stack.pop();
        continue;
      }
      const details = 'material' in node ? /** @type {MaterialDetails} */ (node) : undefined;
      const number = details?.material ?? node.part ?? null;
      /** @type {Row} */
      const row = {
        name: node.name,
        triangles: node.triangles,
        kind: parent?.kind ?? (top.next > modelCount ? 'materials' : 'parts'),
        number,
        details,
        parent,
        depth: stack.length - 1,
        position: top.next,
        siblings: top.nodes.length,
        index: this.rows.length,
        end: this.rows.length + 1,
        leaves: Number(number !== null),
        hidden: 0,
        selected: 0,
        isOpen: false,
        isFound: false,
      };
      this.rows.push(row);
      if (number !== null) this.#leaves[row.kind][number] = row;
      if (node.children?.length) stack.push({ nodes: node.children, next: 0, parent: row });
      yield;
    }
  }

  /** @param {PartStates} states */
  mark(states) {
    for (const row of this.rows) row.hidden = row.selected = 0;
    for (const kind of KINDS) {
      const leaves = this.#leaves[kind];
      for (const number of states.hidden[kind]) if (leaves[number]) leaves[number].hidden = 1;
      for (const number of states.selected[kind]) if (leaves[number]) leaves[number].selected = 1;
    }
    for (let i = this.rows.length - 1; i >= 0; i--) {
      const { parent, hidden, selected } = this.rows[i];
      if (!parent) continue;
      parent.hidden += hidden;
      parent.selected += selected;
    }
  }

  /** Keeps to the rows whose names hold `text`, with what is above and under them. @param {string} text */
  search(text) {
    const wanted = text.trim().toLowerCase();
    if (!wanted && !this.found) return;
    for (const row of this.rows)
      row.isFound = Boolean(wanted) && row.name.toLowerCase().includes(wanted);
    this.found = wanted ? this.rows.filter((row) => row.isFound) : null;
    const found = this.found ?? [];
    this.matches = found.filter(({ kind }) => kind === found[0].kind);
    this.#openAbove(found);
    this.#list();
  }

  /** Gives the rows that lead to these. @param {Row[]} rows */
  #above(rows) {
    /** @type {Set<Row>} */
    const above = new Set();
    for (let { parent } of rows)
      for (; parent && !above.has(parent); parent = parent.parent) above.add(parent);
    return above;
  }

  /** @param {Row[]} rows */
  #openAbove(rows) {
    for (const row of this.#above(rows)) row.isOpen = true;
  }

  /** @param {Row} row @param {boolean} isOpen */
  setOpen(row, isOpen) {
    row.isOpen = isOpen;
    this.#list();
  }

  /** Gives its place in `listed`, or -1 if the search leaves it out. @param {number} part */
  uncover(part) {
    const row = this.#leaves.parts[part];
    if (!row) return -1;
    this.#openAbove([row]);
    this.#list();
    return this.listed.indexOf(row);
  }

  #list() {
    const above = this.found && this.#above(this.found);
    this.listed = [];
    for (let i = 0, foundUntil = 0; i < this.rows.length;) {
      const row = this.rows[i];
      if (row.isFound) foundUntil = Math.max(foundUntil, row.end);
      const isListed = !above || i < foundUntil || above.has(row);
      if (isListed) this.listed.push(row);
      i = isListed && row.isOpen ? i + 1 : row.end;
    }
  }

  /** The leaves at and under `rows`, which are in the order of reading. @param {Row[]} rows */
  leavesOf(rows) {
    const leaves = [];
    let i = 0;
    for (const { index, end } of rows)
      for (i = Math.max(i, index); i < end; i++)
        if (this.rows[i].number !== null) leaves.push(this.rows[i]);
    return leaves;
  }
}

/** @param {Row[]} leaves @returns {Target[]} */
export const targetsOf = (leaves) =>
  leaves.map(({ details, number }) => details ?? /** @type {number} */ (number));
