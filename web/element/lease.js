// A viewer's right to one of the page's few WebGL contexts. When they run out, the viewer that
// needs its own least is parked: it keeps a still of its last picture.
import { nextTask } from './waiting.js';

/** @typedef {{ isIdle: boolean, park: () => Promise<void> }} Tenant */

/** Browsers allow 16, and Android 8. The host page may want some too. */
const MOST_CONTEXTS = /Android/.test(navigator.userAgent) ? 6 : 12;

/** @type {Set<Lease>} */
const held = new Set();
/** @type {Map<Lease, () => void>} In order of arrival. */
const waiting = new Map();

export class Lease {
  /** @type {Tenant | undefined} */
  tenant;
  isOnScreen = false;
  isRemoved = false;
  /** Set once the browser has taken a context for a frame whose leases we cannot see. */
  isCrowded = false;
  isEnding = false;
  usedAt = 0;

  /** Whether to have a context now would disturb no viewer that can be seen. */
  get isAffordable() {
    if (held.has(this)) return true;
    const seen = [...held, ...waiting.keys()].filter((lease) => lease.isOnScreen);
    return !this.isCrowded && seen.length < MOST_CONTEXTS;
  }

  /** Whether no other viewer has a context. */
  get isSole() {
    return held.size === 1 && held.has(this);
  }

  get #isUnwanted() {
    return this.isRemoved || (this.isCrowded && !document.hasFocus());
  }

  tryTake() {
    if (held.size < MOST_CONTEXTS) held.add(this);
    return held.has(this);
  }

  /** Resolves when it is this viewer's turn. */
  async take() {
    if (!waiting.size && this.tryTake()) return;
    await new Promise((resolve) => {
      waiting.set(this, () => resolve(null));
      this.review();
    });
  }

  giveBack() {
    held.delete(this);
    this.review();
  }

  /** Call it when the tenant has come to rest. */
  async review() {
    if (!waiting.size && !this.#isUnwanted) return;
    // A script may be about to go on with this viewer, or to put it back in the page.
    await nextTask();
    for (const [lease, grant] of waiting) if (lease.tryTake() && waiting.delete(lease)) grant();
    const leases = [...held].sort((a, b) => +a.isOnScreen - +b.isOnScreen || a.usedAt - b.usedAt);
    let lacking = waiting.size - leases.filter((lease) => lease.isEnding).length;
    for (const lease of leases) {
      if (lease.isEnding || !lease.tenant?.isIdle || !(lease.#isUnwanted || lacking > 0)) continue;
      lacking--;
      lease.#end();
    }
  }

  async #end() {
    this.isEnding = true;
    await this.tenant?.park();
    this.isEnding = false;
    this.review();
  }
}
