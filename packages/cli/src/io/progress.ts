import { escapeControls } from "./format.ts";
import type { OutputStream } from "./streams.ts";

const ERASE_LINE = "\r\x1b[K";
const THROTTLE_MS = 100;

/** A status line that is redrawn in place. It writes nothing unless the stream is a terminal. */
export class ProgressLine {
  readonly #stream: OutputStream;
  #lastUpdateTime = -Infinity;

  constructor(stream: OutputStream) {
    this.#stream = stream;
  }

  setText(text: string): void {
    if (!this.#stream.isTTY) return;
    this.#lastUpdateTime = performance.now();
    // Line wrapping is disabled, so that ERASE_LINE erases all of a long line.
    this.#stream.write(`${ERASE_LINE}\x1b[?7l${escapeControls(text)}\x1b[?7h`);
  }

  setTextThrottled(getText: () => string): void {
    if (this.#stream.isTTY && performance.now() - this.#lastUpdateTime >= THROTTLE_MS)
      this.setText(getText());
  }

  clearText(): void {
    if (this.#lastUpdateTime > -Infinity) this.#stream.write(ERASE_LINE);
    this.#lastUpdateTime = -Infinity;
  }
}
