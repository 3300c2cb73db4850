/** Lets other tasks run. Unlike a timer, it is not slowed in a hidden tab. */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Waits about this long, or less in a hidden tab. @param {number} milliseconds */
export const pause = (milliseconds) =>
  document.hidden ? nextTask() : new Promise((resolve) => setTimeout(resolve, milliseconds));
