import { makeName, splitNames } from '../names.js';

/** Numbers the solids of a text STL as parts. Those of one name are one part. */
export class Solids {
  /** @type {string[]} By part number. */
  names = [];

  /** @type {Map<string, number>} */
  #numbers = new Map();
  #open = '';
  #decoder;

  /** @param {TextDecoder} decoder */
  constructor(decoder) {
    this.#decoder = decoder;
  }

  /** @param {string} name */
  #number(name) {
    const number = this.#numbers.get(name) ?? this.names.push(name) - 1;
    this.#numbers.set(name, number);
    return number;
  }

  /**
   * Takes in the next piece, and gives the part that each of its own part numbers stands for.
   * @param {{ names: ArrayBuffer, continuesSolid: number, lastIsEmpty: number }} piece
   */
  settle({ names, continuesSolid, lastIsEmpty }) {
    const texts = splitNames(names, this.#decoder);
    const own = splitNames(names).map((key, i) => makeName(key, texts[i], 0).text);
    own.pop();
    const first = continuesSolid ? this.#number(this.#open) : 0;
    this.#open = own.at(-1) ?? this.#open;
    if (lastIsEmpty) own.pop();
    return Uint32Array.from([first, ...own.map((name) => this.#number(name))]);
  }
}
