import { html } from 'lit';
import { FolderOpen, Moon, Sun } from 'lucide';
import { button, iconButton } from './controls.js';

/** @import { Theme } from '../theme.js' */
/** @typedef {{ files: () => void, folder: () => void }} Choosers */

/** @param {Choosers} choose @param {unknown} samples Their button. @param {Theme} theme */
export function toolbar(choose, samples, theme) {
  const [shape, other] = theme.isDark ? [Sun, 'light'] : [Moon, 'dark'];
  return html`
    ${button('Open', choose.files, { kind: 'primary', command: 'open', tip: 'Open files' })}
    ${iconButton(FolderOpen, 'Open a folder', choose.folder)} ${samples}
    <span class="divider"></span>
    ${iconButton(shape, `Switch to the ${other} theme`, () => theme.toggle())}
  `;
}
