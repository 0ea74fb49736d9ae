// A window in which one solver works on a copy of a game, or on the queens.

import { box, counted, element, fill, iconButton, menu, notice, relabel } from "../dom.js";
import { Floating } from "./floating.js";
import { QueensBoard, squares } from "./queens-board.js";
import { SearchTree } from "./search-tree.js";
import { order, unwatch, watch } from "./solvers.js";
import { SudokuBoard } from "./sudoku-board.js";

/** @import {Frame, Game, Pace, Subject} from "../types.js" */

/**
 * What a window needs to know of its puzzle.
 * @typedef {object} Task
 * @property {string} title
 * @property {Subject} subject
 * @property {HTMLElement} board
 * @property {(board: number[]) => void} draw
 * @property {(labels: string[]) => number[]} boardAfter The board that the choices on a path make.
 */

/** @type {[string, string][]} */
const METHODS = [
  ["fast", "Fast"],
  ["recursive", "Recursive"],
  ["iterative", "Iterative"],
  ["monte-carlo", "Monte Carlo"],
  ["local-search", "Local search"],
];
/** @type {[string, string][]} */
const SPEEDS = [
  ["2", "2 a second"],
  ["20", "20 a second"],
  ["200", "200 a second"],
  ["5000", "5,000 a second"],
  ["full", "Full speed"],
];
/** @type {Record<string, string>} */
const STEPS = { place: "Placed", reject: "Rejected", undo: "Took back" };

let made = 0;

/** A number for the server to know a solver by. */
export function solverId() {
  return ++made;
}

class SolveWindow extends Floating {
  #id = solverId();
  #seed = Math.floor(Math.random() * 2 ** 32);
  /** While paused, the step to wait at. @type {number | undefined} */
  #until;
  /** @type {Frame | undefined} */
  #frame;
  /** A board from the tree, shown in the place of the solver's. @type {number[] | undefined} */
  #pinned;
  /** @type {SearchTree | undefined} */
  #tree;
  #method = menu("Method", METHODS, () => this.#restart());
  #speed = menu("Speed", SPEEDS, () => this.#setPace());
  #pause = iconButton("Pause", "pause", () => this.#togglePause());
  #back = iconButton("Step back", "back", () => this.#step(-1));
  #forward = iconButton("Step forward", "next", () => this.#step(1));
  #treeButton = iconButton("Search tree", "tree", () => this.#toggleTree());
  #tally = element("p", { className: "tally grow" });
  #result = element("div", { role: "status" });
  #resultKey = "";

  /** @param {Task} task */
  constructor(task) {
    super(task.title);
    this.task = task;
    this.#method.value = localStorage.getItem("method") ?? "recursive";
    this.#speed.value = localStorage.getItem("speed") ?? "200";
    const again = iconButton("Start again", "again", () => this.#restart());
    const buttons = box("row", again, this.#back, this.#pause, this.#forward, box("grow"), this.#treeButton);
    this.panes = box(
      "panes",
      box("solver stack", box("even", this.#method, this.#speed), task.board, buttons, this.#tally, this.#result),
    );
    fill(this, this.bar, this.panes);
  }

  connectedCallback() {
    this.#restart();
  }

  disconnectedCallback() {
    unwatch(this.#id);
    order({ do: "close", id: this.#id }).catch(() => {});
  }

  /** @returns {Pace} */
  #pace() {
    if (this.#until !== undefined) return { until: this.#until };
    return this.#speed.value === "full" ? "full" : { rate: Number(this.#speed.value) };
  }

  #restart() {
    localStorage.setItem("method", this.#method.value);
    this.#until = undefined;
    const fast = this.#method.value === "fast";
    for (const control of [this.#speed, this.#pause, this.#back, this.#forward]) control.disabled = fast;
    this.#treeButton.disabled = !["recursive", "iterative"].includes(this.#method.value);
    if (this.#tree && this.#treeButton.disabled) this.#toggleTree();
    return this.#start();
  }

  async #start() {
    unwatch(this.#id);
    const { subject } = this.task;
    await order({
      do: "start",
      id: this.#id,
      subject,
      method: this.#method.value,
      seed: this.#seed,
      pace: this.#pace(),
    });
    this.#resume();
  }

  async #setPace() {
    localStorage.setItem("speed", this.#speed.value);
    await order({ do: "pace", id: this.#id, pace: this.#pace() });
    this.#resume();
  }

  #resume() {
    this.#pinned = undefined;
    if (this.isConnected) watch(this.#id, (frame) => this.#draw(frame));
  }

  #togglePause() {
    this.#until = this.#until === undefined ? 0 : undefined;
    return this.#setPace();
  }

  /** A search cannot run backwards, but it repeats itself, so it is run again to the step before. @param {number} change */
  #step(change) {
    if (this.#until === undefined && !this.#frame?.end) return this.#togglePause();
    const steps = this.#frame?.end ? this.#frame.steps : this.#until || (this.#frame?.steps ?? 0);
    if (change > 0 && this.#frame?.end) return;
    this.#until = Math.max(0, steps + change);
    if (change > 0) return this.#setPace();
    if (this.#frame) this.#frame = { ...this.#frame, end: null, steps: this.#until };
    return this.#start();
  }

  #toggleTree() {
    const [left, top, width] = [this.offsetLeft, this.offsetTop, this.offsetWidth];
    this.#tree?.remove();
    this.#tree = this.#tree ? undefined : new SearchTree(this.task.subject, (labels) => this.#pin(labels));
    if (this.#tree) this.panes.prepend(this.#tree);
    this.#treeButton.ariaPressed = String(this.#tree !== undefined);
    this.moveTo(0, top);
    this.moveTo(left + width - this.offsetWidth, top);
    this.#resume();
  }

  /** @param {string[] | undefined} labels */
  #pin(labels) {
    this.#pinned = labels && this.task.boardAfter(labels);
    if (this.#frame) this.#draw(this.#frame);
  }

  /** @param {Frame | undefined} frame */
  #draw(frame) {
    if (!frame) {
      unwatch(this.#id);
      return this.#report("bad", "Stopped", "Backtrail is no longer running this solver.");
    }
    // While it runs up to the step that it should wait at, resuming would lose that place.
    const replaying = !frame.end && frame.steps < (this.#until ?? 0);
    this.#pause.disabled = replaying || frame.end !== null;
    if (replaying) {
      this.#tally.textContent = "Searching again up to that step…";
      return;
    }
    const paused = this.#until !== undefined;
    if (frame.end) unwatch(this.#id);
    this.#frame = frame;
    this.task.draw(this.#pinned ?? frame.board);
    this.#tree?.grow(frame.nodes);
    relabel(this.#pause, paused ? "Resume" : "Pause", paused ? "play" : "pause");
    const method = this.#method.value;
    const random = ["monte-carlo", "local-search"].includes(method);
    const tries =
      method === "fast"
        ? counted(frame.engineNodes, "node")
        : `${frame.tried.toLocaleString("en")} ${frame.tried === 1 ? "try" : "tries"}`;
    const backtracks = !random && method !== "fast" && counted(frame.backtracks, "backtrack");
    const latest = paused && !random && STEPS[frame.event ?? ""];
    this.#tally.textContent = this.#pinned
      ? "The board at the chosen node"
      : [tries, backtracks, latest].filter(Boolean).join(" · ");
    if (frame.end === "solved") this.#report("good", "Solved", frame.remark);
    else if (frame.end) this.#report("bad", frame.end === "none" ? "No solution" : "Stopped", frame.remark);
    else if (random && frame.solvable === false) this.#report("hint", "This will never end", frame.remark);
    else this.#report("", "", "");
  }

  /** @param {string} tone @param {string} heading @param {string} detail */
  #report(tone, heading, detail) {
    if (this.#resultKey === heading + detail) return;
    this.#resultKey = heading + detail;
    fill(this.#result, heading !== "" && notice(tone, heading, detail));
    this.moveTo(this.offsetLeft, this.offsetTop);
  }
}
customElements.define("solve-window", SolveWindow);

/** The row, column and symbol of a label such as `r1c5=3`. @param {string} label */
function parts(label) {
  const [, row, column, symbol = ""] = /r(\d+)c(\d+)(?:=(.))?/.exec(label) ?? [];
  return { row: Number(row) - 1, column: Number(column) - 1, digit: Number(symbol) || symbol.charCodeAt(0) - 64 };
}

/** @param {Game} game @param {string} name */
export function solveGame({ entry: { id, shape }, digits }, name) {
  const board = new SudokuBoard("The solver's grid", false);
  const draw = (/** @type {number[]} */ now) => board.show({ shape, givens: digits, digits: now });
  const boardAfter = (/** @type {string[]} */ labels) => {
    const after = [...digits];
    for (const { row, column, digit } of labels.map(parts)) after[row * shape.size + column] = digit;
    return after;
  };
  draw(digits);
  new SolveWindow({ title: `Solving ${name}`, subject: { sudoku: { id, digits } }, board, draw, boardAfter }).open();
}

/** @param {number} size */
export function solveQueens(size) {
  const board = new QueensBoard("The solver's board", false);
  const draw = (/** @type {number[]} */ columns) => board.show(size, squares(size, columns));
  const boardAfter = (/** @type {string[]} */ labels) => labels.map((label) => parts(label).column);
  draw([]);
  new SolveWindow({
    title: `Solving ${counted(size, "queen")}`,
    subject: { queens: size },
    board,
    draw,
    boardAfter,
  }).open();
}
