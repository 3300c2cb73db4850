import { html } from 'lit';
import { X } from 'lucide';
import { find } from '../../page/dom.js';
import { iconButton } from './icons.js';

/** A modal dialog, whose content exists only while it is open. */
export class Dialog {
  isOpen = false;
  #id;
  #title;
  #redraw;

  /** @param {string} id @param {string} title @param {() => void} redraw */
  constructor(id, title, redraw) {
    this.#id = id;
    this.#title = title;
    this.#redraw = redraw;
  }

  /** @returns {HTMLDialogElement} */
  get #element() {
    return find(`#${this.#id}`);
  }

  open() {
    this.isOpen = true;
    this.#redraw();
    this.#element.showModal();
  }

  close() {
    this.#element.close();
  }

  /** @param {() => unknown} content */
  render(content) {
    const onClose = () => {
      this.isOpen = this.#element.open;
      this.#redraw();
    };
    return html`<dialog
      id=${this.#id}
      class="card"
      aria-labelledby="${this.#id}-title"
      closedby="any"
      @close=${onClose}
    >
      <div class="heading">
        <h2 id="${this.#id}-title">${this.#title}</h2>
        ${iconButton(X, 'Close', () => this.close())}
      </div>
      ${this.isOpen ? content() : null}
    </dialog>`;
  }
}
