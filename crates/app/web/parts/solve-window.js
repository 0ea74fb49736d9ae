// A window in which one solver works on a copy of a game, or on the queens.

import { box, counted, element, fill, iconButton, menu, notice, relabel } from "../dom.js";
import { Floating } from "./floating.js";
import { SearchTree } from "./search-tree.js";
import { gameTask, queensTask } from "./solve-tasks.js";
import { order, unwatch, watch } from "./solvers.js";

/** @import {Frame, Game, Pace, Plan} from "../types.js" */
/** @import {Task} from "./solve-tasks.js" */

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
/** @type {[string, string][]} */
const ORDERS = [
  ["reading", "Reading order"],
  ["fewest", "Fewest first"],
];
/** @type {[string, string][]} */
const PRUNINGS = [
  ["none", "No pruning"],
  ["forward", "Forward check"],
  ["propagate", "Propagate"],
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
  #order = menu("Order", ORDERS, () => this.#restart());
  #prune = menu("Pruning", PRUNINGS, () => this.#restart());
  #all = element("input", { type: "checkbox", onchange: () => this.#restart() });
  #pause = iconButton("Pause", "pause", () => this.#togglePause());
  #back = iconButton("Step back", "back", () => this.#step(-1));
  #forward = iconButton("Step forward", "next", () => this.#step(1));
  #treeButton = iconButton("Search tree", "tree", () => this.#toggleTree());
  #larger = iconButton("Larger board", "fit", () => this.#toggleSize());
  #tally = element("p", { className: "tally" });
  #latest = element("p", { className: "tally grow" });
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
    const choices = box("choices", this.#method, this.#speed, this.#order, this.#prune);
    const latest = box("row", this.#latest, element("label", { className: "tick" }, this.#all, "All solutions"));
    this.panes = box("panes", box("solver stack", choices, task.board, buttons, this.#tally, latest, this.#result));
    this.#larger.classList.add("larger");
    this.bar.lastElementChild?.before(this.#larger);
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

  /** @returns {Plan} */
  #plan() {
    return { order: this.#order.value, prune: this.#prune.value, all: this.#all.checked };
  }

  #restart() {
    localStorage.setItem("method", this.#method.value);
    this.#until = undefined;
    const fast = this.#method.value === "fast";
    for (const control of [this.#speed, this.#pause, this.#back, this.#forward]) control.disabled = fast;
    const backtracks = ["recursive", "iterative"].includes(this.#method.value);
    for (const control of [this.#order, this.#prune, this.#all, this.#treeButton]) control.disabled = !backtracks;
    if (this.#tree && !backtracks) this.#toggleTree();
    this.#tree?.startAgain(this.#plan());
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
      plan: this.#plan(),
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

  #toggleSize() {
    const right = this.offsetLeft + this.offsetWidth;
    this.#larger.ariaPressed = String(this.classList.toggle("large"));
    this.#endAt(right);
  }

  /** A window grows to the left. @param {number} right */
  #endAt(right) {
    this.moveTo(0, this.offsetTop);
    this.moveTo(right - this.offsetWidth, this.offsetTop);
  }

  #toggleTree() {
    const right = this.offsetLeft + this.offsetWidth;
    this.#tree?.remove();
    this.#tree = this.#tree
      ? undefined
      : new SearchTree(this.task.subject, this.#plan(), (labels) => this.#pin(labels));
    if (this.#tree) this.panes.prepend(this.#tree);
    this.#treeButton.ariaPressed = String(this.#tree !== undefined);
    this.#endAt(right);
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
    this.task.draw(this.#pinned ? { board: this.#pinned } : frame);
    this.#tree?.grow(frame);
    relabel(this.#pause, paused ? "Resume" : "Pause", paused ? "play" : "pause");
    this.#count(frame);
    const step = paused && frame.choice && frame.event && STEPS[frame.event];
    const latest = step && frame.choice ? `${step} ${this.task.nameOf(frame.choice)}` : "";
    const struck = frame.struck ? `${frame.struck.length} struck out` : "";
    this.#latest.textContent = this.#pinned ? "At the chosen node" : latest || struck;
    this.#conclude(frame);
  }

  /** @param {Frame} frame */
  #count({ tried, nodes, backtracks, engineNodes }) {
    const tries = `${tried.toLocaleString("en")} ${tried === 1 ? "try" : "tries"}`;
    if (this.#method.value === "fast") this.#tally.textContent = counted(engineNodes, "node");
    else if (this.#order.disabled) this.#tally.textContent = tries;
    else {
      const first = element("strong", {}, counted(nodes, "node"));
      fill(this.#tally, first, ` · ${tries} · ${counted(backtracks, "backtrack")}`);
    }
  }

  /** @param {Frame} frame */
  #conclude({ end, solutions, solvable, remark }) {
    const found = counted(solutions, "solution");
    if (end === "solved") this.#report("good", "Solved", remark);
    else if (end === "none" && solutions > 0) this.#report("good", found, "The whole tree is searched.");
    else if (end) this.#report("bad", end === "none" ? "No solution" : "Stopped", remark);
    else if (!solvable) this.#report("hint", this.#order.disabled ? "This will never end" : "This will fail", remark);
    else this.#report("", solutions > 0 ? `${found} so far` : "", "");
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

/** @param {Game} game @param {string} name */
export function solveGame(game, name) {
  new SolveWindow(gameTask(game, name)).open();
}

/** @param {number} size */
export function solveQueens(size) {
  new SolveWindow(queensTask(size)).open();
}
