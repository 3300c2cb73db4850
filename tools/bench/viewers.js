/**
 * Each viewer's title, by the name of its script in page/.
 * @type {Record<string, string>}
 */
export const VIEWERS = {
  plinth: 'Plinth',
  three: 'three.js',
  o3dv: 'Online3DViewer',
  babylon: 'Babylon.js',
  f3d: 'F3D',
};

/** The scripts in page/ that scenarios/ and interfaces.js open. */
export const SCENARIO_PAGES = [
  'three-minimal',
  'plinth-tasks',
  'three-tasks',
  'delivery',
  'interfaces',
];
