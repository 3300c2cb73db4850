// The studio's half inside the browser: loads the chosen files and takes their picture, or exports them.

/** @import { PlinthViewer } from '../../../web/element/plinth-viewer.js' */
/** @import { Exported, Fault, Order, Setting, Take } from '../types.js' */

/** Of 255. Less than this is rounding, or too faint to see. */
const LEAST_CONTRAST = 3;

const viewer = /** @type {PlinthViewer} */ (document.querySelector('plinth-viewer'));
const chooser = /** @type {HTMLInputElement} */ (document.querySelector('input'));

/** @type {(a: number, b: number) => number} */
const greatestCommonDivisor = (a, b) => (b ? greatestCommonDivisor(b, a % b) : a);

/** An Error would lose its fields on the way out of the page. @param {any} error @returns {Fault} */
const faultOf = ({ code, name, message }) => ({
  code: typeof code === 'string' ? code : name,
  message,
});

/** Lone pixels do not count: rounding leaves a few of a face that has no area. @param {Blob} png */
async function showsNothing(png) {
  const bitmap = await createImageBitmap(png);
  const { width, height } = bitmap;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
  );
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const { data } = context.getImageData(0, 0, width, height);
  const colors = new Uint32Array(data.buffer);
  const standsOut = (/** @type {number} */ pixel) =>
    pixel < colors.length &&
    colors[pixel] !== colors[0] &&
    [0, 1, 2, 3].some(
      (channel) => Math.abs(data[4 * pixel + channel] - data[channel]) >= LEAST_CONTRAST,
    );
  for (let pixel = 0; pixel < colors.length; pixel++)
    if (standsOut(pixel) && (standsOut(pixel + 1) || standsOut(pixel + width))) return false;
  return true;
}

/** @param {Blob} blob @returns {Promise<string>} */
const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(',')[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** @param {Setting} setting @returns {Promise<Fault | undefined>} */
export async function setUp({ size: { width, height }, options }) {
  // Models are framed for the element's shape. Nobody looks at it, so the fewer pixels the better.
  const divisor = greatestCommonDivisor(width, height);
  viewer.style.cssText = `width: ${width / divisor}px; height: ${height / divisor}px; max-width: none`;
  try {
    viewer.set({ ...options, autoRotate: false });
    await viewer.ready;
  } catch (error) {
    return faultOf(error);
  }
}

/** @param {string[]} paths One for each file in the chooser. */
const loadChosen = (paths) =>
  viewer.load([...(chooser.files ?? [])].map((blob, index) => ({ path: paths[index], blob })));

/**
 * @param {Setting} setting
 * @param {string[]} paths
 * @returns {Promise<Take>}
 */
export async function shoot({ size, camera }, paths) {
  try {
    const report = await loadChosen(paths);
    viewer.camera = camera;
    const png = await viewer.screenshot(size);
    const [isBlank, base64] = await Promise.all([showsNothing(png), base64Of(png)]);
    return { report, isBlank, base64 };
  } catch (error) {
    return { fault: faultOf(error) };
  }
}

/** @param {Order} order @param {string[]} paths @returns {Promise<Exported | { fault: Fault }>} */
export async function convert({ format, upright }, paths) {
  try {
    const report = await loadChosen(paths);
    const file = await viewer.export(format, { upright });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement('a'), { href, download: 'converted' }).click();
    return { report, warnings: file.warnings };
  } catch (error) {
    return { fault: faultOf(error) };
  }
}
