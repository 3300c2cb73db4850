/** Why a call failed. `message` names the file, the line, the cause and the remedy. */
export class PlinthError extends Error {
  name = 'PlinthError';

  /** @param {{ code: string, message: string, file?: string, line?: number | null }} fields */
  constructor({ code, message, file, line }) {
    super(message);
    this.code = code;
    this.file = file;
    this.line = line ?? null;
  }
}

export const abortError = () => new DOMException('The load was cancelled.', 'AbortError');
