import { UsageError } from '../failure.js';
import { findChromium } from '../programs.js';

/** The same picture on every machine, with a GPU or without. */
const SOFTWARE_GL = '--use-angle=swiftshader --enable-unsafe-swiftshader --disable-gpu-compositing';

/**
 * Parts of the browser that would work, or go online, for nobody. The address bar's pop-ups alone
 * take a second to start. This list replaces Playwright's own.
 */
const UNUSED_FEATURES = [
  'AimEnabled',
  'InitialWebUI',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
];
export const LEAN_FLAG = `--disable-features=${UNUSED_FEATURES}`;

/** Starts the user's Chrome or Chromium, headless and with a profile of its own. */
export async function launchChromium() {
  const { CHROMIUM, CHROMIUM_FLAGS = SOFTWARE_GL } = process.env;
  const executablePath = findChromium();
  if (!executablePath)
    throw new UsageError(
      CHROMIUM
        ? `CHROMIUM is set to ${CHROMIUM}, which is not a program.`
        : 'Neither Chrome nor Chromium was found. Install one, or set CHROMIUM to its path.',
    );
  // It takes a while to load, which `plinth view` and --help should not wait for.
  const { chromium } = await import('playwright-core');
  const args = [LEAN_FLAG, ...CHROMIUM_FLAGS.split(/\s+/).filter(Boolean)];
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0;
  return chromium.launch({ executablePath, args, chromiumSandbox }).catch((error) => {
    const cause = /sandboxing failed|no usable sandbox/i.test(error.message)
      ? `it has no sandbox here. To do without, set CHROMIUM_FLAGS="${CHROMIUM_FLAGS} --no-sandbox"`
      : error.message.split('\n')[0];
    throw new UsageError(`${executablePath} did not start: ${cause}`);
  });
}
