const STORAGE_KEY = 'plinth-theme';

/** Follows the system's light or dark theme until the user chooses the other one. */
export class Theme {
  #system = matchMedia('(prefers-color-scheme: dark)');
  #choice = withStorage((storage) => storage.getItem(STORAGE_KEY));
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#system.addEventListener('change', () => this.#update());
    this.#markPage();
  }

  get isDark() {
    return this.#choice ? this.#choice === 'dark' : this.#system.matches;
  }

  toggle() {
    const wantsDark = !this.isDark;
    // Toggling back to the system's theme is the way to follow the system again.
    const choice = wantsDark === this.#system.matches ? '' : wantsDark ? 'dark' : 'light';
    this.#choice = choice;
    withStorage((storage) => storage.setItem(STORAGE_KEY, choice));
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

/**
 * Storage throws where the browser blocks it; the choice then lasts for this visit only.
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
