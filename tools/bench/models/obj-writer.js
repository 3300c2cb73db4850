const [SPACE, MINUS, POINT, SLASH, ZERO] = Buffer.from(' -./0');
const DECIMALS = 6;
const LONGEST_LINE = 256;

/**
 * @typedef {object} TextStyle
 * @property {boolean} [crlf]
 * @property {boolean} [longNumbers] Seventeen digits, with an exponent on every other number.
 */

/** @typedef {(writer: ObjWriter) => void} Piece A run of lines that can be written on its own. */

/** Formats lines and binary records straight into bytes: going through strings is ten times slower. */
export class ObjWriter {
  #bytes = new Uint8Array(1 << 20);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  #longNumberCount = 0;
  #style;

  /** @param {TextStyle} style */
  constructor(style) {
    this.#style = style;
  }

  get bytes() {
    return this.#bytes.subarray(0, this.#length);
  }

  /** @param {string} text ASCII. */
  text(text) {
    for (let i = 0; i < text.length; i++) this.#bytes[this.#length++] = text.charCodeAt(i);
    return this;
  }

  /** @param {ArrayLike<number>} values */
  numbers(values, afterSpace = true) {
    for (let i = 0; i < values.length; i++) {
      if (i || afterSpace) this.#bytes[this.#length++] = SPACE;
      if (this.#style.longNumbers) this.#longNumber(values[i]);
      else this.#fixedPoint(values[i]);
    }
    return this;
  }

  /** As C's %e writes them. @param {ArrayLike<number>} values */
  exponents(values) {
    for (let i = 0; i < values.length; i++) {
      const exponent = values[i] ? Math.floor(Math.log10(Math.abs(values[i]))) : 0;
      this.#bytes[this.#length++] = SPACE;
      this.#fixedPoint(values[i] / 10 ** exponent);
      this.text(exponent < 0 ? 'e-' : 'e+').#digits(Math.abs(exponent), 2);
    }
    return this;
  }

  /** @param {number[]} values */
  integers(values) {
    for (const value of values) this.text(' ').#integer(value);
    return this;
  }

  /** @param {number[]} values */
  octets(values) {
    for (const value of values) this.#bytes[this.#length++] = value;
    return this;
  }

  /** 32 bits each, little-endian. @param {number[]} values */
  words(values) {
    for (let i = 0; i < values.length; i++, this.#length += 4)
      this.#view.setUint32(this.#length, values[i], true);
    return this;
  }

  /** Likewise. @param {ArrayLike<number>} values */
  floats(values) {
    for (let i = 0; i < values.length; i++, this.#length += 4)
      this.#view.setFloat32(this.#length, values[i], true);
    return this;
  }

  /**
   * Takes indices as the file has them; zero leaves one out.
   * @param {number} position
   * @param {number} uv
   * @param {number} normal
   */
  corner(position, uv, normal) {
    this.#bytes[this.#length++] = SPACE;
    this.#integer(position);
    if (uv || normal) this.#bytes[this.#length++] = SLASH;
    if (uv) this.#integer(uv);
    if (normal) {
      this.#bytes[this.#length++] = SLASH;
      this.#integer(normal);
    }
  }

  endLine() {
    this.text(this.#style.crlf ? '\r\n' : '\n').endRecord();
  }

  /** Makes room for the next. */
  endRecord() {
    if (this.#length + LONGEST_LINE < this.#bytes.length) return;
    const larger = new Uint8Array(2 * this.#bytes.length);
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }

  /** @param {number} value */
  #longNumber(value) {
    this.text(this.#longNumberCount++ % 2 ? value.toExponential(16) : value.toPrecision(17));
  }

  /** @param {number} value */
  #fixedPoint(value) {
    if (value < 0) this.#bytes[this.#length++] = MINUS;
    const scaled = Math.round(Math.abs(value) * 10 ** DECIMALS);
    const whole = Math.floor(scaled / 10 ** DECIMALS);
    this.#integer(whole);
    this.#bytes[this.#length++] = POINT;
    this.#digits(scaled - whole * 10 ** DECIMALS, DECIMALS);
  }

  /** @param {number} value */
  #integer(value) {
    if (value < 0) this.#bytes[this.#length++] = MINUS;
    const size = Math.abs(value);
    let width = 1;
    for (let limit = 10; limit <= size; limit *= 10) width++;
    this.#digits(size, width);
  }

  /**
   * @param {number} value Below 2³¹.
   * @param {number} width
   */
  #digits(value, width) {
    const bytes = this.#bytes;
    const start = this.#length;
    for (let at = start + width - 1, rest = value | 0; at >= start; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
    this.#length += width;
  }
}

/**
 * Cuts `count` items into pieces of a few megabytes.
 * @param {number} count
 * @param {(writer: ObjWriter, item: number) => void} writeItem
 * @param {number} [itemsPerPiece]
 * @returns {Piece[]}
 */
export function piecesOf(count, writeItem, itemsPerPiece = 100_000) {
  return Array.from({ length: Math.ceil(count / itemsPerPiece) }, (_, piece) => (writer) => {
    const end = Math.min(count, (piece + 1) * itemsPerPiece);
    for (let item = piece * itemsPerPiece; item < end; item++) writeItem(writer, item);
  });
}
