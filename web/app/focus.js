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
    const isInMenu = document.querySelector(':popover-open') !== null;
    const isSelectingText = getSelection()?.isCollapsed === false;
    if ((wasLost || !isTabbing()) && !isInMenu && !isSelectingText) viewer.focus();
  }

  addEventListener('keydown', ({ key }) => {
    if (key === 'Tab') page.toggleAttribute('data-tabbing', true);
  });
  addEventListener('pointerdown', () => page.toggleAttribute('data-tabbing', false), true);
  // After the click's own effect, which may be to open a menu.
  addEventListener('click', () => setTimeout(refocus));
  addEventListener('toggle', refocus, true);
  return () => {
    if (document.activeElement === document.body) refocus();
  };
}
