// Reads Online3DViewer's links: `#model=a.obj,a.mtl$camera=...`, in which nothing is escaped.

/** @typedef {[name: string, text: string]} Pair */

/** Keys joined by `$`; or else one list of files, with or without its key. */
const O3DV_LINK = /^[a-z]+=.*\$[a-z]+=|^model=[^&?]*\.\w+,[^&]*$|^[^=]*\.\w+$/;
const OLD_FOV = 45;

/** Sharing pages stand for the files that they show. @param {string} url */
const fileBehind = (url) =>
  url
    .replace(/^(https:\/\/)www(\.dropbox\.com\/)/, '$1dl$2')
    .replace(/^(https:\/\/)github\.com(\/[^/]+\/[^/]+)\/blob\//, '$1raw.githubusercontent.com$2/');

/** @param {string[]} levels From 0 to 255, alpha too. */
const cssColor = ([red, green, blue, alpha = '255']) =>
  `rgb(${red} ${green} ${blue} / ${Number(alpha) / 255})`;

/** @param {string} part @returns {Pair[]} */
function translate(part) {
  const [, key = 'model', text] = /^(?:([a-z]+)=)?(.*)/.exec(part) ?? [];
  const values = text.split(',');
  if (key === 'model') return values.map((url) => [key, fileBehind(url)]);
  if (key === 'camera') return [[key, values.length === 9 ? `${text},${OLD_FOV}` : text]];
  if (key === 'projectionmode' || key === 'cameramode') return [['projection', text]];
  if (key === 'backgroundcolor') return [['background', cssColor(values)]];
  if (key === 'defaultcolor') return [['defaultColor', cssColor(values)]];
  if (key === 'edgesettings') return values[0] === 'on' ? [['display', 'edges']] : [];
  return [[key, text]];
}

/** The same in our own keys, or null if the link is not of that kind. @param {string} query */
export const translateO3dvLink = (query) =>
  O3DV_LINK.test(query) ? query.split('$').flatMap(translate) : null;
