import { chromium } from 'playwright-core';
import { findChromium } from '../../cli/programs.js';
import { LEAN_FLAG } from '../../cli/studio/launch.js';

const SOFTWARE_GL = '--use-angle=swiftshader --enable-unsafe-swiftshader';

export const BROWSER_FLAGS = (process.env.CHROMIUM_FLAGS ?? SOFTWARE_GL)
  .split(/\s+/)
  .filter(Boolean);

/** @param {string[]} moreFlags */
export function launchBrowser(...moreFlags) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium was found: set $CHROMIUM to the browser');
  return chromium.launch({ executablePath, args: [LEAN_FLAG, ...BROWSER_FLAGS, ...moreFlags] });
}
