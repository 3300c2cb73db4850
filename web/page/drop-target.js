/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes('Files') ?? false;

/**
 * Makes the whole window take files, and marks the page while some are held over it.
 * @param {(transfer: DataTransfer) => void} onDrop
 */
export function acceptDrops(onDrop) {
  // Entering a child fires before leaving its parent, so only the balance tells who is inside.
  let depth = 0;

  /** @param {number} next */
  function setDepth(next) {
    depth = Math.max(next, 0);
    document.documentElement.toggleAttribute('data-dragging', depth > 0);
  }

  addEventListener('dragenter', (event) => setDepth(carriesFiles(event) ? depth + 1 : 0));
  addEventListener('dragleave', () => setDepth(depth - 1));
  addEventListener('dragover', (event) => {
    if (carriesFiles(event)) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    setDepth(0);
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    onDrop(event.dataTransfer);
  });
}
