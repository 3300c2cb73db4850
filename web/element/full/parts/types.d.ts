/** A model, an object or a group. Only a leaf is a part. */
export interface PartNode {
  /** May be empty. */
  name: string;
  part: number | null;
  /** Of all that is under it. */
  triangles: number;
  /** The numbers of the materials that a leaf uses. */
  materials: number[];
  children: PartNode[];
}

/** A part's number, the name of an object or group, a node of the tree, a pick, or a material. */
export type Target = number | string | PartNode | { part: number } | { material: number | string };
export type Targets = Target | Target[];

export interface Numbers {
  parts: number[];
  materials: number[];
}

export interface PartStates {
  hidden: Numbers;
  selected: Numbers;
}

/** A model's pl_part_states, by its own part and material numbers. */
export type ModelStates = Record<keyof Numbers, Uint8Array>;
