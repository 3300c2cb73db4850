import { takesText } from './shortcuts.js';

/** Those that the arrow keys steer, or whose picker would close. */
const KEEPS_FOCUS = '[type=color], [role=tree], [role=tree] *, [role=listbox], [role=listbox] *';

/**
 * The viewer takes keys only while it is focused, so it gets the focus back whenever nothing else
 * needs it. Someone who moves by keyboard keeps their place.
 * @param {HTMLElement} viewer
 * @returns {() => void} Call it after the page has changed, in case the focused control went away.
 */
export function keepFocusOn(viewer) {
  const page = document.documentElement;
  const isTabbing = () => page.hasAttribute('data-tabbing');

  function refocus() {
    const wasLost = document.activeElement === document.body;
    const focused = document.activeElement;
    const isInUse = takesText(focused) || focused?.matches(KEEPS_FOCUS);
    const isSelectingText = getSelection()?.isCollapsed === false;
    if ((wasLost || !isTabbing()) && !isInUse && !isSelectingText) viewer.focus();
  }

  addEventListener('keydown', ({ key }) => {
    if (key === 'Tab') page.toggleAttribute('data-tabbing', true);
  });
  addEventListener('pointerdown', () => page.toggleAttribute('data-tabbing', false), true);
  // After the click's own effect, which may be to open a dialog.
  addEventListener('click', () => setTimeout(refocus));
  addEventListener('close', refocus, true);
  // A choice from a list is made, so the keys are free for the camera again.
  addEventListener('change', ({ target }) => {
    if (target instanceof Element && target.matches('select, [type=color]') && !isTabbing())
      viewer.focus();
  });
  return () => {
    if (document.activeElement === document.body) refocus();
  };
}
