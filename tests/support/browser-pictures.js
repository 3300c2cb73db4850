// Reads and judges screenshots.
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';

export const RED = [255, 0, 0];
export const GREEN = [0, 255, 0];
export const BLUE = [0, 0, 255];
export const YELLOW = [255, 255, 0];
export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];

/** Top left, top right, bottom left, bottom right. */
export const QUARTERS = [RED, GREEN, BLUE, YELLOW];

const isNear = (got, wanted, levels) =>
  wanted.every((level, channel) => Math.abs(level - got[channel]) <= levels);

export class Picture {
  constructor(png) {
    const { width, height, data } = PNG.sync.read(Buffer.from(png));
    Object.assign(this, { width, height, data });
  }

  /** RGBA, from the top left. */
  pixel(x, y) {
    const start = 4 * (y * this.width + x);
    return [...this.data.subarray(start, start + 4)];
  }

  /** At a fraction of the way across and down. */
  at(across, down) {
    return this.pixel(Math.floor(across * this.width), Math.floor(down * this.height));
  }

  get center() {
    return this.at(0.5, 0.5);
  }

  get pixels() {
    return Array.from({ length: this.width * this.height }, (_, i) => this.pixel(i, 0));
  }

  /** The fraction of the picture that has this colour. */
  share(color, levels = 3) {
    const { pixels } = this;
    return pixels.filter((pixel) => isNear(pixel, color, levels)).length / pixels.length;
  }

  /** The fraction of the picture that differs from `other`. */
  difference(other, levels = 3) {
    const [own, others] = [this.pixels, other.pixels];
    return own.filter((pixel, i) => !isNear(pixel, others[i], levels)).length / own.length;
  }
}

/** Alpha counts only if `wanted` has one. */
export function assertColor(got, wanted, levels = 3, where = 'the colour') {
  assert.ok(isNear(got, wanted, levels), `${where} is ${got}, not ${wanted.map(Math.round)}`);
}

export function assertQuarters(picture, colors = QUARTERS, levels = 3) {
  colors.forEach((color, i) => {
    const got = picture.at(i % 2 ? 0.75 : 0.25, i < 2 ? 0.25 : 0.75);
    assertColor(got, color, levels, `quarter ${i + 1}`);
  });
}
