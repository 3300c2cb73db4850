// Finds and starts the user's browsers.
import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { isFile } from './files/disk.js';

const { env, platform } = process;

const CHROMIUMS = [
  ...['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
  ...['Google Chrome', 'Chromium'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  ),
  ...[env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((folder) =>
    folder ? join(folder, 'Google/Chrome/Application/chrome.exe') : [],
  ),
];

/** @param {string} file */
function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return isFile(file);
  } catch {
    return false;
  }
}

/** The first that exists. @param {string[]} names Paths, or names to look up in PATH. */
function findProgram(names) {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => (basename(name) === name ? folders.map((each) => join(each, name)) : name))
    .find(isProgram);
}

export const findChromium = () => findProgram(env.CHROMIUM ? [env.CHROMIUM] : CHROMIUMS);

/** Where there is no browser, the printed address has to do. @param {string} address */
export function openInBrowser(address) {
  const chosen = (env.BROWSER ?? '').split(delimiter).filter(Boolean);
  const systemOpener = platform === 'darwin' ? 'open' : 'xdg-open';
  const browser = findProgram([...chosen, systemOpener]) ?? findChromium();
  if (!browser) return;
  // Detached, so that Ctrl+C does not close the user's other tabs.
  spawn(browser, [address], { stdio: 'ignore', detached: true })
    .on('error', (error) => console.error(`The browser did not start: ${error.message}`))
    .unref();
}
