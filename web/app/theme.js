/** @import { Settings } from './settings.js' */

/** Follows the system's light or dark theme until the user chooses the other one. */
export class Theme {
  #system = matchMedia('(prefers-color-scheme: dark)');
  /** Chromium sends no `change` for a value that was read in the meantime, so it is read once. */
  #isSystemDark = this.#system.matches;
  #settings;
  #onChange;

  /** @param {Settings} settings @param {() => void} onChange */
  constructor(settings, onChange) {
    this.#settings = settings;
    this.#onChange = onChange;
    this.#system.addEventListener('change', ({ matches }) => {
      this.#isSystemDark = matches;
      this.#update();
    });
    this.#markPage();
  }

  get isDark() {
    const choice = this.#settings.get('theme', '');
    return choice ? choice === 'dark' : this.#isSystemDark;
  }

  toggle() {
    const wantsDark = !this.isDark;
    // Toggling back to the system's theme is the way to follow the system again.
    const choice = wantsDark === this.#isSystemDark ? '' : wantsDark ? 'dark' : 'light';
    this.#settings.set('theme', choice);
    this.#update();
  }

  #update() {
    this.#markPage();
    this.#onChange();
  }

  #markPage() {
    document.documentElement.dataset.theme = this.isDark ? 'dark' : 'light';
  }
}
