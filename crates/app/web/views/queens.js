// Queens: place them by hand, block squares, have the board completed, browse the solutions, count them, or watch a solver.

import { box, button, counted, element, field, fill, iconButton, menu, notice, sentence } from "../dom.js";
import { isElsewhere } from "../parts/grid.js";
import { QueensBoard, squares } from "../parts/queens-board.js";
import { solveQueens, solverId } from "../parts/solve-window.js";
import { order, unwatch, watch } from "../parts/solvers.js";
import { coalesced, post } from "../server.js";

const MOST = 32;

export class QueensView extends HTMLElement {
  #n = Number(localStorage.getItem("queens") ?? 8);
  /** @type {number[]} */
  #queens = [];
  /** @type {number[]} */
  #blocked = [];
  /** @type {number[]} The queens that completing the board has added. */
  #added = [];
  #blocking = button("Block squares", () => {
    this.#blocking.ariaPressed = String(this.#blocking.ariaPressed !== "true");
  });
  #counter = solverId();
  #counting = false;
  #board = new QueensBoard("Chessboard. Enter places or lifts a queen, and X blocks or frees a square.", true);
  #size = menu(
    "Board size",
    Array.from({ length: MOST }, (_, index) => [String(index + 1), `${index + 1}×${index + 1}`]),
    () => this.#resize(),
  );
  #verdict = element("div", { role: "status" });
  #number = element("input", { type: "number", min: "1", onchange: () => this.#browse(0) });
  #count = button("Count all solutions", () => (this.#counting ? this.#stopCounting() : this.#startCounting()));
  #total = box("stack");

  connectedCallback() {
    const number = field("Solution number", this.#number);
    number.className = "grow";
    const browser = box(
      "row low",
      number,
      iconButton("Previous solution", "back", () => this.#browse(-1)),
      iconButton("Next solution", "next", () => this.#browse(1)),
    );
    const actions = box(
      "even",
      this.#blocking,
      button("Clear", () => this.#place([], []), { icon: "trash" }),
    );
    this.#blocking.ariaPressed = "false";
    const panel = box(
      "stack",
      this.#verdict,
      button("Complete this board", () => this.#complete(), { look: "primary" }),
      actions,
      box("card stack", element("h2", {}, "Solutions"), browser, this.#count, this.#total),
    );
    const header = element(
      "header",
      { className: "row" },
      element("h1", { className: "grow" }, "Queens"),
      this.#size,
      button("Solve", () => solveQueens(this.#n), { icon: "play" }),
    );
    fill(this, box("split", header, box("stage", this.#board), panel));
    const aimedAt = (/** @type {Event} */ event) =>
      this.#board.cells.findIndex((cell) => event.composedPath().includes(cell));
    this.#board.onclick = (event) => this.#toggle(aimedAt(event));
    this.#board.oncontextmenu = (event) => {
      event.preventDefault();
      return this.#toggle(aimedAt(event), true);
    };
    this.#board.onkeydown = (event) => {
      if (isElsewhere(event) || this.#board.steer(event) || event.ctrlKey || event.metaKey) return;
      const blocks = event.key.toLowerCase() === "x";
      if (!blocks && !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.#toggle(this.#board.chosen, blocks);
    };
    this.#size.value = String(this.#n);
    this.#resize();
  }

  disconnectedCallback() {
    this.#stopCounting();
  }

  #resize() {
    this.#n = Number(this.#size.value);
    localStorage.setItem("queens", this.#size.value);
    this.#number.value = "";
    this.#stopCounting();
    this.#board.show(this.#n, []);
    return this.#place([], []);
  }

  /** @param {number} square */
  #toggle(square, blocks = false) {
    if (square < 0) return;
    const without = (/** @type {number[]} */ list) => list.filter((other) => other !== square);
    const flipped = (/** @type {number[]} */ list) => (list.includes(square) ? without(list) : [...list, square]);
    if (blocks || this.#blocking.ariaPressed === "true")
      return this.#place(without(this.#queens), flipped(this.#blocked));
    return this.#place(flipped(this.#queens), without(this.#blocked));
  }

  /** @param {number[]} queens @param {number[]} added */
  #place(queens, blocked = this.#blocked, added = []) {
    [this.#queens, this.#blocked, this.#added] = [queens, blocked, added];
    return this.#judge();
  }

  async #complete() {
    const [n, queens] = [this.#n, this.#queens];
    /** @type {{columns: number[] | null, flaw: string | null}} */
    const { columns, flaw } = await post("queens/complete", { n, queens, blocked: this.#blocked });
    if (queens !== this.#queens) return;
    if (columns === null) {
      const reason = flaw ? sentence(flaw) : "No solution keeps these queens and avoids the blocked squares.";
      return fill(this.#verdict, notice("bad", "This board cannot be completed", reason));
    }
    const all = squares(n, columns);
    return this.#place(all, this.#blocked, [...this.#added, ...all.filter((queen) => !queens.includes(queen))]);
  }

  #judge = coalesced(async () => {
    const [n, queens] = [this.#n, this.#queens];
    /** @type {{attacked: number[], solved: boolean}} */
    const { attacked, solved } = await post("queens/judge", { n, queens });
    if (queens !== this.#queens) return;
    this.#board.show(n, queens, { attacked: solved ? [] : attacked, blocked: this.#blocked, added: this.#added });
    const clashing = queens.filter((queen) => attacked.includes(queen)).length;
    const placed = `${queens.length} of ${counted(n, "queen")} placed`;
    const given = queens.filter((queen) => !this.#added.includes(queen));
    const takeBack = this.#added.length > 0 && button("Take the added queens back", () => this.#place(given));
    if (solved) fill(this.#verdict, notice("good", "A solution", "No queen attacks another.", takeBack));
    else if (clashing > 0)
      fill(this.#verdict, notice("bad", placed, `The ${clashing} on striped squares are under attack.`));
    else fill(this.#verdict, notice("", placed, "Choose a square to place a queen. Dots mark attacked squares."));
  });

  /** @param {number} change */
  async #browse(change) {
    const n = this.#n;
    /** @type {{number: number, columns: number[]}} */
    const { number, columns } = await post("queens/solution", {
      n,
      number: Math.max(1, Math.floor(Number(this.#number.value)) + change),
    });
    if (n !== this.#n) return;
    this.#number.value = number > 0 ? String(number) : "";
    await this.#place(squares(n, columns), []);
    if (number === 0) fill(this.#verdict, notice("hint", "No solution", `${n} queens cannot be placed in peace.`));
  }

  async #startCounting() {
    const bar = element("progress", { "aria-label": "Counted so far", value: 0 });
    await order({
      do: "start",
      id: this.#counter,
      subject: { queens: this.#n },
      method: "count",
      seed: 0,
      pace: "full",
    });
    [this.#counting, this.#count.textContent] = [true, "Stop counting"];
    fill(this.#total, bar);
    watch(this.#counter, (frame) => {
      bar.value = frame?.progress ?? 0;
      if (frame && !frame.end) return;
      this.#stopCounting();
      if (frame?.end === "solved")
        fill(this.#total, element("p", { className: "total", role: "status" }, counted(frame.board[0], "solution")));
    });
  }

  #stopCounting() {
    fill(this.#total);
    if (!this.#counting) return;
    [this.#counting, this.#count.textContent] = [false, "Count all solutions"];
    unwatch(this.#counter);
    order({ do: "close", id: this.#counter }).catch(() => {});
  }
}
customElements.define("queens-view", QueensView);
