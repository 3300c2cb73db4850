/**
 * Has the browser cut out part of a PNG, scale it and encode it as WebP.
 * @param {import('playwright-core').Page} page
 * @param {Uint8Array} png
 * @param {number[]} part Left, top, width and height. What lies outside the image is clear.
 * @param {number} resizeWidth
 */
export const toWebp = (page, png, part, resizeWidth) =>
  page.evaluate(
    async ({ bytes, part: [left, top, width, height], resizeWidth }) => {
      const canvas = new OffscreenCanvas(resizeWidth, Math.round((resizeWidth * height) / width));
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
      context.imageSmoothingQuality = 'high';
      context.scale(resizeWidth / width, resizeWidth / width);
      context.drawImage(await createImageBitmap(new Blob([bytes])), -left, -top);
      const blob = await canvas.convertToBlob({ type: 'image/webp', quality: 0.86 });
      return new Uint8Array(await blob.arrayBuffer());
    },
    { bytes: new Uint8Array(png), part, resizeWidth },
  );
