import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const SOFTWARE_GL = '--use-angle=swiftshader --enable-unsafe-swiftshader';

export const BROWSER_FLAGS = (process.env.CHROMIUM_FLAGS ?? SOFTWARE_GL)
  .split(/\s+/)
  .filter(Boolean);

export function launchBrowser() {
  const name = process.env.CHROMIUM || 'chromium';
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  const executablePath = (name.includes('/') ? [name] : onPath).find((path) => existsSync(path));
  if (!executablePath) throw new Error(`${name} was not found: set $CHROMIUM to the browser`);
  return chromium.launch({ executablePath, args: BROWSER_FLAGS });
}
