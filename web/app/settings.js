const STORAGE_KEY = 'plinth-settings';
/** Raised when a stored name changes its meaning. Settings of another version are not read. */
const VERSION = 1;

/** Blocked or damaged storage counts as empty. @returns {Record<string, unknown>} */
function readStored() {
  try {
    const { version, values } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '');
    return version === VERSION && values.constructor === Object ? values : {};
  } catch {
    return {};
  }
}

/** What the user has chosen, kept between visits. */
export class Settings {
  #values = readStored();

  /**
   * @template Value
   * @param {string} name
   * @param {Value} initial Stands in for a stored value of another type, or one that is not valid.
   * @param {(value: Value) => boolean} [isValid]
   * @returns {Value}
   */
  get(name, initial, isValid = () => true) {
    const value = /** @type {Value} */ (this.#values[name]);
    return value?.constructor === initial?.constructor && isValid(value) ? value : initial;
  }

  /** @param {string} name @param {unknown} value Anything that JSON can hold; undefined forgets. */
  set(name, value) {
    this.#values[name] = value;
    // Another tab may have stored other settings since this one began.
    const values = { ...readStored(), [name]: value };
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, values }));
    } catch {
      // Storage is blocked or full, so the choice lasts for this visit only.
    }
  }
}
