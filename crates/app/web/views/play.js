// Playing a game. A move shows at once; the core makes it, saves it and answers with the game.

import { box, button, element, fill, notice, toast } from "../dom.js";
import { Clock, duration } from "../parts/clock.js";
import { wayOf } from "../parts/document-bar.js";
import { isElsewhere } from "../parts/grid.js";
import { advice, picture } from "../parts/help.js";
import { chooseGame, levelBadge, nameOf } from "../parts/new-game.js";
import { solveGame } from "../parts/solve-window.js";
import { keypad, SudokuBoard } from "../parts/sudoku-board.js";
import { OpenDocument } from "../saving/document.js";
import { allSaved } from "../saving/outbox.js";
import { download, get } from "../server.js";

/** @import {Help} from "../parts/help.js" */
/** @import {Game, Hint} from "../types.js" */

export class PlayView extends HTMLElement {
  #board = new SudokuBoard("Sudoku", true).allowSeveral();
  /** @type {Help | undefined} */
  #help;
  /** The revision of the game that the help is about. */
  #helped = 0;
  #noting = false;
  #leaving = new AbortController();
  #message = element("div", { role: "status" });
  #undo = button("Undo", () => this.#play({ do: "undo" }), { icon: "undo" });
  #redo = button("Redo", () => this.#play({ do: "redo" }), { icon: "redo" });
  #notes = button("Notes", () => this.#toggleNotes(), { icon: "pencil" });
  #curtain = box(
    "curtain",
    element("h2", {}, "Paused"),
    button("Carry on", () => this.clock.toggle(), { look: "primary" }),
  );

  /** @param {Game} game */
  constructor(game) {
    super();
    this.opened = new OpenDocument(`games/${game.entry.id}`, game);
    this.opened.onChange(() => this.#draw());
    this.clock = new Clock(this.opened, () => this.#draw());
    this.pad = keypad(game.entry.shape, (digit) => this.#write(digit, this.#noting));
    const { entry } = game;
    const minor = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, act, { look: "quiet" });
    const heading = box("row grow", element("h1", {}, nameOf(entry)), levelBadge(entry));
    const panel = box(
      "stack",
      this.pad,
      box(
        "even tools",
        this.#undo,
        this.#redo,
        button("Erase", () => this.#write(0, false), { icon: "erase" }),
        this.#notes,
      ),
      box(
        "even",
        button("Hint", () => this.#hint(), { icon: "bulb" }),
        button("On track?", () => this.#check(), { icon: "check" }),
      ),
      this.#message,
      box(
        "minor",
        minor("Fill notes", () => this.#play({ do: "fill-notes" })),
        minor("Clear notes", () => this.#play({ do: "clear-notes" })),
        minor("Restart", () => this.#play({ do: "restart" })),
        minor("Print", () => download(`games/${entry.id}/print`)),
        minor("Copy link", () => this.#copyLink()),
      ),
      entry.notes && element("p", { className: "soft" }, entry.notes),
      element(
        "p",
        { className: "soft" },
        "Arrows move and digits write. Hold Shift for a note, or press Space to switch. Ctrl+Z undoes.",
      ),
    );
    const header = element(
      "header",
      { className: "row" },
      heading,
      this.clock.view,
      button("Solve", () => solveGame(this.game, nameOf(entry)), { icon: "play" }),
      button("New game", chooseGame, { look: "primary" }),
    );
    fill(this, box("split", header, box("stage", this.#board, this.#curtain), panel));
    this.#notes.ariaPressed = "false";
    this.#draw();
  }

  connectedCallback() {
    const { signal } = this.#leaving;
    localStorage.setItem("game", String(this.game.entry.id));
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.opened.follow(signal);
    this.clock.runUntil(signal);
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** The saved game, with the digits and notes that are on their way. @returns {Game} */
  get game() {
    const { saved, unsaved, canUndo, canRedo } = this.opened;
    const digits = [...saved.digits];
    const notes = [...saved.notes];
    for (const change of saved.solved ? [] : unsaved) {
      const cell = Number(change.cell);
      if (saved.entry.givens[cell] !== 0) continue;
      if (change.do === "put") digits[cell] = Number(change.digit);
      if (change.do === "note") notes[cell] ^= 1 << (Number(change.digit) - 1);
    }
    const clashes = saved.clashes.filter((cell) => digits[cell] === saved.digits[cell]);
    return { ...saved, digits, notes, clashes, canUndo, canRedo };
  }

  #draw() {
    const { digits, solved, canUndo, canRedo, entry } = this.game;
    if (this.game.revision !== this.#helped) this.#help = undefined;
    this.#board.show(picture(this.game, this.#help));
    this.#curtain.hidden = !this.clock.paused;
    this.#board.inert = this.clock.paused;
    [this.#undo.disabled, this.#redo.disabled] = [!canUndo, !canRedo];
    for (const [index, key] of [...this.pad.children].entries()) {
      key.classList.toggle("done", digits.filter((digit) => digit === index + 1).length >= entry.shape.size);
    }
    const actions = { more: () => this.#more(), follow: () => this.#play({ do: "follow-hint" }) };
    const praise =
      solved &&
      notice("good", "Solved!", `It took you ${duration(entry.seconds)}.`, button("Play another", chooseGame));
    const hadFocus = this.#message.contains(document.activeElement);
    fill(this.#message, praise || (this.#help && advice(this.#help, actions)));
    if (hadFocus) (this.#message.querySelector("button") ?? this.#board.cells[Math.max(0, this.#board.chosen)]).focus();
  }

  /** @param {{do: string, cell?: number, digit?: number}} move */
  #play(move) {
    if (this.clock.paused) return;
    this.#help = undefined;
    this.clock.report();
    this.opened.change(move);
  }

  /** @param {number} digit @param {boolean} asNote */
  #write(digit, asNote) {
    if (this.#board.chosen < 0) return toast("Choose a cell first.");
    // Space and Enter would otherwise press the keypad's button again.
    this.#board.cells[this.#board.chosen].focus({ preventScroll: true });
    return this.#play({ do: asNote && digit ? "note" : "put", cell: this.#board.chosen, digit });
  }

  #toggleNotes() {
    this.#noting = !this.#noting;
    this.#notes.ariaPressed = String(this.#noting);
  }

  /** Help is about the saved game. @param {(path: string) => Promise<Help>} ask */
  async #askForHelp(ask) {
    await allSaved();
    const { solved, revision } = this.game;
    if (this.clock.paused || solved) return;
    this.#help = await ask(this.opened.address);
    this.#helped = revision;
    this.#draw();
  }

  #check() {
    return this.#askForHelp(async (path) => ({ mistakes: await get(`${path}/mistakes`), shown: false }));
  }

  #hint() {
    if (this.#help && "hint" in this.#help) return this.#more();
    return this.#askForHelp(async (path) => {
      /** @type {[number[], Hint | null]} */
      const [mistakes, hint] = await Promise.all([get(`${path}/mistakes`), get(`${path}/hint`)]);
      return hint ? { hint, stage: 1 } : mistakes.length > 0 ? { mistakes, shown: false } : { stuck: true };
    });
  }

  #more() {
    if (this.#help && "hint" in this.#help) this.#help.stage = Math.min(3, this.#help.stage + 1);
    if (this.#help && "mistakes" in this.#help) this.#help.shown = true;
    this.#draw();
  }

  async #copyLink() {
    const link = `${location.origin}/#/puzzle/${encodeURIComponent(this.game.text)}`;
    await navigator.clipboard.writeText(link).then(
      () => toast("The link is copied. It opens this puzzle in any Backtrail."),
      () => prompt("The link to this puzzle", link),
    );
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isElsewhere(event) || this.clock.paused || this.#board.steer(event)) return;
    const command = event.ctrlKey || event.metaKey;
    const digit = this.#board.digitOf(event);
    const way = wayOf(event);
    if (way) this.#play({ do: way });
    else if (!command && digit !== undefined) this.#write(digit, this.#noting !== (event.shiftKey || event.altKey));
    else if (event.key === " " && this.#board.contains(document.activeElement)) this.#toggleNotes();
    else return;
    event.preventDefault();
  }
}
customElements.define("play-view", PlayView);
