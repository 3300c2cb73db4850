// Measurements as text: for labels, panels and spreadsheets.

/** @import { Report } from '../../../loader/types.js' */
/** @import { Kind, Measurement } from './types.js' */

/** @type {Record<Kind, { title: string, least: number, most: number }>} With how many points each takes. */
export const KINDS = {
  point: { title: 'Point', least: 1, most: 1 },
  distance: { title: 'Distance', least: 2, most: 2 },
  path: { title: 'Path', least: 2, most: 10_000 },
  angle: { title: 'Angle', least: 3, most: 3 },
  area: { title: 'Area', least: 3, most: 10_000 },
};

const COLUMNS = 'name,kind,x,y,z,length,plan_length,dx,dy,dz,angle,area,plan_area,geometry';
/** A file is for working with, so it has more decimals than a label. */
const MORE_DECIMALS = 3;

/** Thousandths, or more for a model under one unit. @param {Report | null} report */
export function decimalsFor(report) {
  const [low, high] = report?.bounds ?? [[0], [1]];
  const size = Math.max(...low.map((start, axis) => high[axis] - start)) || 1;
  return Math.min(3 + Math.max(-Math.floor(Math.log10(size)), 0), 15);
}

/** @param {number} number @param {number} decimals */
export const fixed = (number, decimals) => number.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');

/** Its main figure. @param {Omit<Measurement, 'id' | 'name'>} measurement @param {number} decimals */
export function headline({ points, length, angle, area }, decimals) {
  if (angle !== undefined) return `${fixed(angle, 2)}°`;
  const main = area ?? length;
  return (main === undefined ? points[0] : [main]).map((each) => fixed(each, decimals)).join(', ');
}

/** An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date. @param {string} text */
function textCell(text) {
  const isRisky = /^[\s=+\-@]|^[\d.,:/%$() eE+-]+$|^(true|false)$/i.test(text);
  return `"${isRisky ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

/** As well-known text, which a GIS reads. @param {Measurement} measurement @param {number} decimals */
function geometry({ kind, points }, decimals) {
  const list = (kind === 'area' ? [...points, points[0]] : points)
    .map((point) => point.map((each) => fixed(each, decimals)).join(' '))
    .join(', ');
  if (kind === 'area') return `POLYGON Z ((${list}))`;
  return `${kind === 'point' ? 'POINT' : 'LINESTRING'} Z (${list})`;
}

/** @param {Measurement[]} measurements @param {number} decimals As in labels. */
export function toCsv(measurements, decimals) {
  const places = decimals + MORE_DECIMALS;
  const rows = measurements.map((each) => {
    const { name, kind, points, length, planLength, delta, angle, area, planArea } = each;
    const [dx, dy, dz] = delta ?? [];
    const numbers = [...points[0], length, planLength, dx, dy, dz, angle, area, planArea];
    const cells = numbers.map((number) => (number === undefined ? '' : fixed(number, places)));
    return [textCell(name), kind, ...cells, textCell(geometry(each, places))].join();
  });
  // The byte order mark tells Excel that it is UTF-8.
  return `\uFEFF${[COLUMNS, ...rows].join('\r\n')}\r\n`;
}
