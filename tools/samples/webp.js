/**
 * Has the browser scale a PNG and encode it as WebP.
 * @param {import('playwright-core').Page} page
 * @param {Uint8Array} png
 * @param {number} width
 */
export const toWebp = (page, png, width) =>
  page.evaluate(
    async ({ bytes, resizeWidth }) => {
      const image = await createImageBitmap(new Blob([bytes]), {
        resizeWidth,
        resizeQuality: 'high',
      });
      const canvas = new OffscreenCanvas(image.width, image.height);
      canvas.getContext('2d')?.drawImage(image, 0, 0);
      const blob = await canvas.convertToBlob({ type: 'image/webp', quality: 0.86 });
      return new Uint8Array(await blob.arrayBuffer());
    },
    { bytes: new Uint8Array(png), resizeWidth: width },
  );
