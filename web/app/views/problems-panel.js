import { html } from 'lit';
import { Info, TriangleAlert, X } from 'lucide';
import { fileName, formatCount, plural } from '../text.js';
import { icon, iconButton } from './icons.js';

/** @import { Warning } from '../types.js' */

/** Thousands of rows at once would stall the page, and nobody reads that far. */
const PAGE_SIZE = 100;
const ROOM_BESIDE_MODEL = '(min-width: 900px)';
/** Repairs after which the model looks as was meant. They are no cause for alarm. */
const HARMLESS = new Set([
  'black-diffuse',
  'lone-transparency',
  'unnamed-library',
  'unnamed-texture',
  'unselected-material',
]);

/** The list of a model's warnings, and the button in the status bar that opens it. */
export class ProblemsPanel {
  /** The report's own array, to tell when it changes. @type {Warning[] | undefined} */
  #reported;
  /** @type {Warning[]} */
  #warnings = [];
  #shownCount = PAGE_SIZE;
  #isOpen = false;
  #onChange;
  #chooseFile;

  /**
   * @param {() => void} onChange
   * @param {(missing: string) => void} chooseFile Asks the user for a file to stand in.
   */
  constructor(onChange, chooseFile) {
    this.#onChange = onChange;
    this.#chooseFile = chooseFile;
  }

  /** @param {Warning[] | undefined} warnings */
  show(warnings) {
    if (warnings === this.#reported) return;
    this.#reported = warnings;
    this.#shownCount = PAGE_SIZE;
    // Missing files come first, and open the panel: they are what the user can mend on the spot.
    const missing = warnings?.filter((warning) => warning.missing) ?? [];
    this.#warnings = missing.concat(warnings?.filter((warning) => !warning.missing) ?? []);
    if (this.#warnings.length === 0) this.#isOpen = false;
    else if (missing.length > 0 && matchMedia(ROOM_BESIDE_MODEL).matches) this.#isOpen = true;
  }

  button() {
    if (this.#warnings.length === 0) return null;
    const isHarmless = this.#warnings.every(({ code }) => HARMLESS.has(code));
    const label = plural(this.#warnings.length, isHarmless ? 'note' : 'problem');
    const [count, noun] = label.split(' ');
    return html`<button
      class="problem-count ${isHarmless ? 'harmless' : ''}"
      aria-label=${label}
      aria-controls="problems"
      aria-expanded=${this.#isOpen}
      @click=${() => this.#setOpen(!this.#isOpen)}
    >
      ${icon(isHarmless ? Info : TriangleAlert)}
      <span>${count} <span class="noun">${noun}</span></span>
    </button>`;
  }

  panel() {
    const remaining = this.#warnings.length - this.#shownCount;
    return html`
      <section
        id="problems"
        class="card problems"
        aria-label="Problems"
        ?hidden=${!this.#isOpen}
        @keydown=${(/** @type {KeyboardEvent} */ { key }) => key === 'Escape' && this.#setOpen(false)}
      >
        <div class="heading">
          <h2>Problems</h2>
          ${iconButton(X, 'Close', () => this.#setOpen(false))}
        </div>
        <ul tabindex="0" aria-label="Warnings">
          ${this.#warnings.slice(0, this.#shownCount).map((warning) => this.#row(warning))}
          ${
            remaining > 0
              ? html`<li>
                  <button @click=${() => this.#showMore()}>
                    Show more (${formatCount(remaining)} left)
                  </button>
                </li>`
              : null
          }
        </ul>
      </section>
    `;
  }

  /** @param {Warning} warning */
  #row({ message, remedy, file, line, count, missing }) {
    const place = [
      file && fileName(file),
      line && `line ${line}`,
      count > 1 && plural(count, 'time'),
    ];
    return html`<li>
      <p class="place muted" title=${file}>${place.filter(Boolean).join(' · ')}</p>
      <p class="cause">${message}</p>
      <p class="muted">${remedy}</p>
      ${
        missing
          ? html`<button
              aria-label="Choose file for ${missing}"
              @click=${() => this.#chooseFile(missing)}
            >
              Choose file
            </button>`
          : null
      }
    </li>`;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#isOpen = isOpen;
    this.#onChange();
  }

  #showMore() {
    this.#shownCount += PAGE_SIZE;
    this.#onChange();
  }
}
