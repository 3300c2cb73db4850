// What the browser alone takes to bring a model's text, before anyone reads it.

/** @param {() => Promise<ReadableStream>} open */
async function timeDraining(open) {
  const start = performance.now();
  await (await open()).pipeTo(new WritableStream());
  return { milliseconds: performance.now() - start };
}

export const download = () =>
  timeDraining(async () => (await fetch('/models/url/model.obj')).body ?? new Blob().stream());

/** @param {File[]} files */
export const inflate = ([file]) =>
  timeDraining(async () => file.stream().pipeThrough(new DecompressionStream('gzip')));
