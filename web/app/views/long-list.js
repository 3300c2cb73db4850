// A list or tree of any length. Only the rows in view are in the page.
import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { styleMap } from 'lit/directives/style-map.js';

const ROW_HEIGHT = matchMedia('(pointer: coarse)').matches ? 38 : 28;
const SPARE_ROWS = 6;

/** @typedef {{ id: string, style: ReturnType<typeof styleMap>, isActive: boolean }} Place For a row's element. */

export class LongList {
  /** The row that the keys act on. */
  active = 0;

  #id;
  #redraw;
  /** @type {Element | undefined} */
  #element;
  #top = 0;

  /** @param {string} id @param {() => void} redraw */
  constructor(id, redraw) {
    this.#id = id;
    this.#redraw = redraw;
  }

  #attach = (/** @type {Element | undefined} */ element) => {
    this.#element = element;
    if (element) this.reveal(this.active);
  };

  #followScroll = () => {
    this.#top = Math.floor((this.#element?.scrollTop ?? 0) / ROW_HEIGHT);
    this.#redraw();
  };

  /** Makes it the active row, and scrolls to it. @param {number} index */
  reveal(index) {
    this.active = index;
    this.#redraw();
    // After that redraw, which may change the list's length.
    queueMicrotask(() => {
      const list = this.#element;
      if (!list) return;
      const top = this.active * ROW_HEIGHT;
      list.scrollTop = Math.min(
        Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight),
        top,
      );
      this.#followScroll();
    });
  }

  /** The row that this key moves to, if it is one that moves. @param {string} key @param {number} count */
  rowAfter(key, count) {
    const page = Math.max(Math.floor((this.#element?.clientHeight ?? 0) / ROW_HEIGHT) - 1, 1);
    const steps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -count,
      End: count,
    };
    const step = /** @type {Record<string, number | undefined>} */ (steps)[key];
    return step && Math.min(Math.max(this.active + step, 0), count - 1);
  }

  /**
   * @param {object} list
   * @param {'tree' | 'listbox'} list.role A tree allows several rows to be selected.
   * @param {string} list.label
   * @param {number} list.count At least 1.
   * @param {(index: number, place: Place) => unknown} list.row
   * @param {(event: KeyboardEvent) => void} list.onKey
   */
  render({ role, label, count, row, onKey }) {
    this.active = Math.min(this.active, count - 1);
    const end = Math.min(this.#top + Math.ceil(innerHeight / ROW_HEIGHT) + SPARE_ROWS, count);
    const first = Math.max(Math.min(this.#top, end) - SPARE_ROWS, 0);
    const inView = Array.from({ length: end - first }, (_, i) => first + i);
    // A screen reader needs the active one, wherever it is.
    const shown = [...new Set([...inView, this.active])].sort((a, b) => a - b);
    const placed = (/** @type {number} */ index) =>
      row(index, {
        id: `${this.#id}-${index}`,
        style: styleMap({ top: `${index * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }),
        isActive: index === this.active,
      });
    return html`<div
      class="long-list"
      role=${role}
      tabindex="0"
      aria-label=${label}
      aria-multiselectable=${role === 'tree' || nothing}
      aria-activedescendant="${this.#id}-${this.active}"
      @scroll=${this.#followScroll}
      @keydown=${onKey}
      ${ref(this.#attach)}
    >
      <div role="none" style=${styleMap({ height: `${count * ROW_HEIGHT}px` })}>
        ${repeat(shown, (index) => index, placed)}
      </div>
    </div>`;
  }
}
