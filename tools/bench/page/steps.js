// What the scenarios' pages share.
import { median } from '../statistics.js';
import { waitForGpu } from './gpu.js';

/**
 * Times each step until the GPU has finished it.
 * @param {number} count
 * @param {(step: number) => unknown} run
 */
export async function timeSteps(count, run) {
  const times = [];
  for (let step = 0; step < count; step++) {
    const start = performance.now();
    await run(step);
    waitForGpu();
    times.push(performance.now() - start);
  }
  return { median: median(times), longest: Math.max(...times) };
}

/** Coloured lamps, evenly over a sphere just outside the generated scan. @param {number} count */
export const lampsRound = (count) =>
  Array.from({ length: count }, (_, i) => {
    const [height, bearing] = [1 - (2 * i + 1) / count, i * Math.PI * (3 - Math.sqrt(5))];
    const across = Math.sqrt(1 - height ** 2);
    const direction = [across * Math.cos(bearing), height, across * Math.sin(bearing)];
    return {
      position: direction.map((each) => 1.25 * each),
      color: `hsl(${Math.round((bearing * 180) / Math.PI) % 360}, 90%, 60%)`,
      intensity: 0.05,
      range: 0.7,
    };
  });

/** The same for each viewer. @param {number} step */
export const eyeAt = (step) => [3.4 * Math.sin(step / 20), 1.2, 3.4 * Math.cos(step / 20)];
