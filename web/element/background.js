/** @type {OffscreenCanvasRenderingContext2D | null} */
let swatch = null;

/**
 * Has the browser resolve any CSS colour, as it would be inside the element.
 * @param {HTMLElement} probe A child of the element, which the style sheet gives the theme's colour.
 * @param {string} background The option.
 * @returns {Float32Array} sRGB and alpha, from 0 to 1.
 */
export function resolveBackground(probe, background) {
  probe.style.color = background === 'auto' ? '' : background;
  swatch ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!swatch) return new Float32Array(4);
  swatch.reset();
  // An element outside the document has no computed style.
  swatch.fillStyle = getComputedStyle(probe).color || probe.style.color || 'white';
  swatch.fillRect(0, 0, 1, 1);
  return Float32Array.from(swatch.getImageData(0, 0, 1, 1).data, (level) => level / 255);
}
