/**
 * A number in [0, 1) that depends on its arguments alone, so that any thread can make any part of
 * a model.
 * @param {number} index
 * @param {number} stream Tells apart several uses of one index.
 */
export function random(index, stream) {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(stream + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * A fixed shuffle of 0 to `count - 1`, and its inverse.
 * @param {number} count
 */
export function shuffle(count) {
  const itemAt = new Uint32Array(count);
  for (let item = 0; item < count; item++) {
    const place = Math.floor(random(item, count) * (item + 1));
    itemAt[item] = itemAt[place];
    itemAt[place] = item;
  }
  const placeOf = new Uint32Array(count);
  itemAt.forEach((item, place) => (placeOf[item] = place));
  return { itemAt, placeOf };
}
