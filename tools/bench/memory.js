import { readFileSync, writeFileSync } from 'node:fs';

const SAMPLE_MS = 20;
/** What /proc/PID/clear_refs takes to set the peak back to the present size. */
const RESET_PEAK = '5';

/**
 * Watches the summed peak resident size of a browser's processes, over what they hold now.
 * @param {import('playwright-core').Browser} browser
 */
export async function watchMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const listProcesses = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.map(({ id }) => id);
  const pids = await listProcesses();
  const exact = pids.every((pid) => resetPeak(pid) && statusBytes(pid, 'VmHWM') > 0);
  const idleBytes = pids.reduce((sum, pid) => sum + statusBytes(pid, 'VmRSS'), 0);

  /** @type {Map<number, number>} */
  const peaks = new Map();
  /** @param {number[]} processes */
  function sample(processes) {
    for (const pid of processes)
      peaks.set(pid, Math.max(peaks.get(pid) ?? 0, statusBytes(pid, exact ? 'VmHWM' : 'VmRSS')));
  }
  // A peak that cannot be reset may be that of start-up, and some sandboxes keep none.
  const timer = exact ? undefined : setInterval(() => sample(pids), SAMPLE_MS);
  browser.once('disconnected', () => clearInterval(timer));

  return {
    method: exact ? 'VmHWM, reset at idle' : `VmRSS, sampled every ${SAMPLE_MS} ms`,
    /** Undefined on a system without /proc. */
    async peakMb() {
      if (idleBytes === 0) return undefined;
      sample(await listProcesses());
      return ([...peaks.values()].reduce((sum, peak) => sum + peak) - idleBytes) / 1e6;
    },
  };
}

/** @param {number} pid */
function resetPeak(pid) {
  try {
    writeFileSync(`/proc/${pid}/clear_refs`, RESET_PEAK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Zero if the process has ended or the system does not tell.
 * @param {number} pid
 * @param {'VmHWM' | 'VmRSS'} field
 */
function statusBytes(pid, field) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    return 1024 * Number(status.match(new RegExp(`^${field}:\\s*(\\d+)`, 'm'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}
