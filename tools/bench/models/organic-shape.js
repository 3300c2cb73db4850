import { random } from './random.js';

const WAVE_COUNT = 24;

/** Plane waves from broad lobes down to fine wrinkles, whose sum displaces a unit sphere. */
const WAVES = Array.from({ length: WAVE_COUNT }, (_, wave) => {
  const frequency = 3 * 1.19 ** wave;
  const direction = [0, 1, 2].map((axis) => random(wave, axis) - 0.5);
  const [x, y, z] = direction.map((part) => (frequency * part) / Math.hypot(...direction));
  return { x, y, z, height: 0.36 / frequency ** 1.2, phase: 2 * Math.PI * random(wave, 3) };
});

/** One point of a closed, bumpy surface. It is reused, since a model has millions. */
export class SurfacePoint {
  position = new Float64Array(3);
  normal = new Float64Array(3);
  color = new Float64Array(3);

  /**
   * Moves to where the ray from the origin along (x, y, z) meets the surface.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  aim(x, y, z) {
    const length = Math.sqrt(x * x + y * y + z * z);
    x /= length;
    y /= length;
    z /= length;
    let radius = 1;
    let slopeX = 0;
    let slopeY = 0;
    let slopeZ = 0;
    for (const wave of WAVES) {
      const angle = wave.x * x + wave.y * y + wave.z * z + wave.phase;
      const slope = wave.height * Math.cos(angle);
      radius += wave.height * Math.sin(angle);
      slopeX += slope * wave.x;
      slopeY += slope * wave.y;
      slopeZ += slope * wave.z;
    }
    // The normal leans away from the ray by the part of the slope that is across the ray.
    const along = radius + slopeX * x + slopeY * y + slopeZ * z;
    const normalX = along * x - slopeX;
    const normalY = along * y - slopeY;
    const normalZ = along * z - slopeZ;
    const size = Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
    assign(this.position, radius * x, radius * y, radius * z);
    assign(this.normal, normalX / size, normalY / size, normalZ / size);
    assign(this.color, 0.6 * radius, 0.5 + 0.2 * y, 0.9 - 0.5 * radius);
    return this;
  }
}

/** @type {(vector: Float64Array, x: number, y: number, z: number) => void} */
function assign(vector, x, y, z) {
  vector[0] = x;
  vector[1] = y;
  vector[2] = z;
}
