// A button that counts the solutions of a board size, with its progress and its answer.

import { box, button, counted, element, fill } from "../dom.js";
import { solverId } from "./solve-window.js";
import { order, unwatch, watch } from "./solvers.js";

export class QueensCount extends HTMLElement {
  #id = solverId();
  #isCounting = false;
  #button = button("Count all solutions", () => (this.#isCounting ? this.stop() : this.#start()));
  #total = box("stack");

  /** @param {() => number} boardSize */
  constructor(boardSize) {
    super();
    this.boardSize = boardSize;
    this.className = "stack";
    fill(this, this.#button, this.#total);
  }

  disconnectedCallback() {
    this.stop();
  }

  async #start() {
    const bar = element("progress", { "aria-label": "Counted so far", value: 0 });
    const subject = { queens: this.boardSize() };
    await order({ do: "start", id: this.#id, subject, method: "count", seed: 0, pace: "full" });
    this.#isCounting = true;
    this.#button.textContent = "Stop counting";
    fill(this.#total, bar);
    watch(this.#id, (frame) => {
      bar.value = frame?.progress ?? 0;
      if (frame && !frame.end) return;
      this.stop();
      if (frame?.end === "solved")
        fill(this.#total, element("p", { className: "total", role: "status" }, counted(frame.board[0], "solution")));
    });
  }

  stop() {
    fill(this.#total);
    if (!this.#isCounting) return;
    this.#isCounting = false;
    this.#button.textContent = "Count all solutions";
    unwatch(this.#id);
    order({ do: "close", id: this.#id }).catch(() => {});
  }
}
customElements.define("queens-count", QueensCount);
