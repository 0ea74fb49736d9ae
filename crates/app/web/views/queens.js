// Queens: place them by hand, block squares, have the board completed, browse the solutions, count them, or watch a solver.

import { box, button, counted, element, field, fill, iconButton, menu, notice, sentence } from "../dom.js";
import { documentBar } from "../parts/document-bar.js";
import { isElsewhere } from "../parts/grid.js";
import { characterOf } from "../parts/keys.js";
import { copyLink } from "../parts/links.js";
import { QueensBoard, squares } from "../parts/queens-board.js";
import { QueensCount } from "../parts/queens-count.js";
import { solveQueens } from "../parts/solve-window.js";
import { openDocument, startDocument } from "../saving/opening.js";
import { onLibraryChange } from "../saving/pulse.js";
import { coalesced, post } from "../server.js";

/** @import {FieldDocument} from "../saving/document.js" */

/**
 * A square's field is `ROW,COLUMN`, from 0. An `added` queen is the solver's. Squares beyond the
 * size are kept for when the board grows again.
 * @typedef {"queen" | "added" | "blocked"} Piece
 * @typedef {{size: number} & Record<string, unknown>} Content
 */

const MOST = 32;

/** @param {string} id */
export async function openQueens(id) {
  const opened = await openDocument("queens", id, () => ({ content: { size: 8 } }));
  return typeof opened === "string" ? opened : new QueensView(opened);
}

class QueensView extends HTMLElement {
  #leaving = new AbortController();
  /** A solution that is shown in place of the board, which it leaves alone. @type {number[] | undefined} */
  #browsed;
  /** The position that the verdict is about. */
  #judged = "";
  #blocking = button("Block squares", () => {
    this.#blocking.ariaPressed = String(this.#blocking.ariaPressed !== "true");
  });
  #board = new QueensBoard("Chessboard. Enter places or lifts a queen, and X blocks or frees a square.", true);
  #size = menu(
    "Board size",
    Array.from({ length: MOST }, (_, index) => [String(index + 1), `${index + 1}×${index + 1}`]),
    () => this.opened.set({ size: Number(this.#size.value) }),
  );
  #verdict = element("div", { role: "status" });
  #number = element("input", { type: "number", min: "1", onchange: () => this.#browse(0) });
  #count = new QueensCount(() => this.#n);

  /** @param {FieldDocument<Content>} opened */
  constructor(opened) {
    super();
    this.opened = opened;
  }

  get #n() {
    return this.opened.content.size;
  }

  connectedCallback() {
    const { signal } = this.#leaving;
    const number = field("Solution number", this.#number);
    number.className = "grow";
    const browser = box(
      "row low",
      number,
      iconButton("Previous solution", "back", () => this.#browse(-1)),
      iconButton("Next solution", "next", () => this.#browse(1)),
    );
    this.#blocking.ariaPressed = "false";
    const panel = box(
      "stack",
      this.#verdict,
      button("Complete this board", () => this.#complete(), { look: "primary" }),
      box(
        "even",
        this.#blocking,
        button("Clear", () => this.#put(this.#holding("queen", "added", "blocked"), null), { icon: "trash" }),
      ),
      box("card stack", element("h2", {}, "Solutions"), browser, this.#count),
      button("Copy link", () =>
        copyLink(this.opened.address, "It carries your board, with its queens and blocked squares."),
      ),
    );
    const header = element(
      "header",
      { className: "row" },
      element("h1", {}, "Queens"),
      documentBar(this.opened, signal, { fresh: () => ({ content: { size: this.#n } }) }),
      this.#size,
      button("Solve", () => solveQueens(this.#n), { icon: "play" }),
    );
    fill(this, box("split", header, box("stage", this.#board), panel));
    this.#listenToBoard();
    this.opened.onChange(() => this.#draw());
    onLibraryChange(() => this.#judged || this.#judge(), signal);
    this.#draw();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #listenToBoard() {
    const aimedAt = (/** @type {Event} */ event) =>
      this.#board.cells.findIndex((cell) => event.composedPath().includes(cell));
    this.#board.onclick = (event) => this.#toggle(aimedAt(event));
    this.#board.oncontextmenu = (event) => {
      event.preventDefault();
      return this.#toggle(aimedAt(event), true);
    };
    this.#board.onkeydown = (event) => {
      if (isElsewhere(event) || this.#board.steer(event) || event.ctrlKey || event.metaKey) return;
      const blocks = characterOf(event) === "X";
      if (!blocks && !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      this.#toggle(this.#board.chosen, blocks);
    };
  }

  /** @param {number[]} chosen @param {Piece | null} piece */
  #fields(chosen, piece) {
    const n = this.#n;
    return Object.fromEntries(chosen.map((square) => [`${Math.floor(square / n)},${square % n}`, piece]));
  }

  /** The squares that hold one of these. @param {Piece[]} pieces */
  #holding(...pieces) {
    const { content } = this.opened;
    const n = content.size;
    const holds = (/** @type {number} */ square) =>
      pieces.some((piece) => piece === content[`${Math.floor(square / n)},${square % n}`]);
    return [...Array(n * n).keys()].filter(holds);
  }

  /** @param {number[]} chosen @param {Piece | null} piece */
  #put(chosen, piece) {
    this.#browsed = undefined;
    this.opened.set(this.#fields(chosen, piece));
  }

  /** @param {number} square */
  #toggle(square, blocks = false) {
    if (square < 0) return;
    if (this.#browsed) return this.#stopBrowsing();
    if (blocks || this.#blocking.ariaPressed === "true")
      return this.#put([square], this.#holding("blocked").includes(square) ? null : "blocked");
    return this.#put([square], this.#holding("queen", "added").includes(square) ? null : "queen");
  }

  #position() {
    const queens = this.#holding("queen", "added");
    return { n: this.#n, queens, blocked: this.#holding("blocked"), added: this.#holding("added") };
  }

  /** @param {object} position */
  #isCurrent(position) {
    return !this.#browsed && JSON.stringify(position) === JSON.stringify(this.#position());
  }

  #draw() {
    const position = this.#position();
    if (this.#board.size !== position.n) {
      this.#browsed = undefined;
      this.#number.value = "";
      this.#count.stop();
    }
    this.#size.value = String(position.n);
    if (this.#browsed || this.#judged === JSON.stringify(position)) return;
    this.#judged = "";
    const attacked = this.#board.size === position.n ? this.#attacked : [];
    this.#board.show(position.n, position.queens, { ...position, attacked });
    return this.#judge();
  }

  /** As last judged, so that the dots do not flicker. @type {number[]} */
  #attacked = [];

  #judge = coalesced(async () => {
    const position = this.#position();
    const { n, queens, added } = position;
    /** @type {{attacked: number[], solved: boolean} | undefined} */
    const judgement = await post("queens/judge", position).catch(() => undefined);
    if (!this.#isCurrent(position)) return;
    const { attacked = [], solved = false } = judgement ?? {};
    this.#judged = judgement ? JSON.stringify(position) : "";
    this.#attacked = solved ? [] : attacked;
    this.#board.show(n, queens, { ...position, attacked: this.#attacked });
    const clashing = queens.filter((queen) => attacked.includes(queen)).length;
    const placed = `${queens.length} of ${counted(n, "queen")} placed`;
    const takeBack = added.length > 0 && button("Take the added queens back", () => this.#put(added, null));
    if (solved) fill(this.#verdict, notice("good", "A solution", "No queen attacks another.", takeBack));
    else if (clashing > 0)
      fill(this.#verdict, notice("bad", placed, `The ${clashing} on striped squares are under attack.`));
    else fill(this.#verdict, notice("", placed, "Choose a square to place a queen. Dots mark attacked squares."));
  });

  async #complete() {
    this.#stopBrowsing();
    const position = this.#position();
    /** @type {{columns: number[] | null, flaw: string | null}} */
    const { columns, flaw } = await post("queens/complete", position);
    if (!this.#isCurrent(position)) return;
    if (columns === null) {
      const reason = flaw ? sentence(flaw) : "No solution keeps these queens and avoids the blocked squares.";
      return fill(this.#verdict, notice("bad", "This board cannot be completed", reason));
    }
    const missing = squares(position.n, columns).filter((queen) => !position.queens.includes(queen));
    this.#put(missing, "added");
  }

  /** @param {number} change */
  async #browse(change) {
    const n = this.#n;
    const wanted = Math.max(1, Math.floor(Number(this.#number.value)) + change);
    /** @type {{number: number, columns: number[]}} */
    const { number, columns } = await post("queens/solution", { n, number: wanted });
    if (n !== this.#n) return;
    this.#number.value = number > 0 ? String(number) : "";
    if (number === 0)
      return fill(this.#verdict, notice("hint", "No solution", `${n} queens cannot be placed in peace.`));
    const queens = squares(n, columns);
    this.#browsed = queens;
    this.#judged = "";
    this.#board.show(n, queens);
    const content = { size: n, name: `Solution ${number}`, ...this.#fields(queens, "queen") };
    const actions = box(
      "row",
      button("Back to my board", () => this.#stopBrowsing()),
      button("Keep as a new board", async () => location.assign(await startDocument("queens", { content }))),
    );
    fill(this.#verdict, notice("good", "A solution", `This is number ${number}. Your own board is kept.`, actions));
  }

  #stopBrowsing() {
    this.#browsed = undefined;
    return this.#draw();
  }
}
customElements.define("queens-view", QueensView);
