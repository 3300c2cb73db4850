// One tooltip for the page. It shows an element's `data-tip` and `aria-keyshortcuts`.
import { html, render } from 'lit';
import { find } from '../../page/dom.js';

const DELAY_MS = 350;
const GAP = 8;

/** @param {HTMLElement} tooltip @param {HTMLElement} owner */
function showFor(tooltip, owner) {
  const key = owner.getAttribute('aria-keyshortcuts');
  render(html`${owner.dataset.tip}${key && html`<kbd>${key}</kbd>`}`, tooltip);
  tooltip.hidden = false;
  const box = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const isBeside = getComputedStyle(owner).getPropertyValue('--tip-side') === 'right';
  const fitsBelow = box.bottom + height + 2 * GAP < innerHeight;
  const [left, top] = isBeside
    ? [box.right + GAP, box.top + (box.height - height) / 2]
    : [box.left + (box.width - width) / 2, fitsBelow ? box.bottom + GAP : box.top - GAP - height];
  const within = Math.max(Math.min(left, innerWidth - width - GAP), GAP);
  tooltip.style.translate = `${Math.round(within)}px ${Math.round(top)}px`;
}

export function showTooltips() {
  const tooltip = find('#tooltip');
  /** @type {HTMLElement | null} */
  let owner = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function hide() {
    clearTimeout(timer);
    tooltip.hidden = true;
  }

  /** @param {EventTarget | null} target */
  function point(target) {
    /** @type {HTMLElement | null} */
    const next = target instanceof Element ? target.closest('[data-tip]:not(dialog *)') : null;
    if (next === owner) return;
    const delay = tooltip.hidden ? DELAY_MS : 0;
    owner = next;
    hide();
    if (next) timer = setTimeout(() => next.isConnected && showFor(tooltip, next), delay);
  }

  addEventListener('pointerover', (event) => event.pointerType === 'mouse' && point(event.target));
  addEventListener('pointerout', ({ relatedTarget }) => relatedTarget ?? point(null));
  addEventListener('focusin', ({ target }) => {
    if (document.documentElement.hasAttribute('data-tabbing')) point(target);
  });
  for (const type of ['pointerdown', 'keydown', 'scroll']) addEventListener(type, hide, true);
}
