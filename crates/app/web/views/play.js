// Playing a game. A move shows at once; the core makes it, saves it and answers with the game.

import { box, button, element, fill, iconButton, notice, sentence, toast } from "../dom.js";
import { Clock, duration } from "../parts/clock.js";
import { wayOf } from "../parts/document-bar.js";
import { isElsewhere } from "../parts/grid.js";
import { advice, picture } from "../parts/help.js";
import { isModified } from "../parts/keys.js";
import { copyLink } from "../parts/links.js";
import { chooseGame, levelBadge, nameOf } from "../parts/new-game.js";
import { COLOURS } from "../parts/notes.js";
import { Pens, withUnsaved, withWriting } from "../parts/pens.js";
import { RuleWatch, statements } from "../parts/rule-card.js";
import { solveGame } from "../parts/solve-window.js";
import { SudokuBoard } from "../parts/sudoku-board.js";
import { isCutOff } from "../saving/banner.js";
import { OpenDocument } from "../saving/document.js";
import { allSaved } from "../saving/outbox.js";
import { feelPulse, tellOtherTabs } from "../saving/pulse.js";
import { download, get, post, Refusal, UNREACHABLE } from "../server.js";

/** @import {Help, Pointed} from "../parts/help.js" */
/** @import {Pen} from "../parts/pens.js" */
/** @import {Change} from "../saving/outbox.js" */
/** @import {Game, Hint} from "../types.js" */

/** Help that takes longer than this many milliseconds says that it is coming. */
const PROMPT = 300;

/** @type {Help} */
const STALE = { says: "stale" };

const KEYS =
  "Arrows move and digits write. Drag to select several cells. Hold Shift for a note or Ctrl for a corner note, or press Space to switch. Ctrl+Z undoes.";

export class PlayView extends HTMLElement {
  #board = new SudokuBoard("Sudoku", true).allowSeveral();
  /** @type {Help | undefined} */
  #help;
  /** The revision of the game that the help is about. */
  #helped = 0;
  /** @type {Pointed} */
  #pointed = {};
  /** What the message is about, so that it is not made again while it is being read. @type {unknown} */
  #said;
  #leaving = new AbortController();
  #message = element("div", { className: "message", role: "status" });
  #undo = button("Undo", () => this.#play({ do: "undo" }), { icon: "undo" });
  #redo = button("Redo", () => this.#play({ do: "redo" }), { icon: "redo" });
  #several = button("Select", () => this.#toggleAdding(), { icon: "plus" });
  #heading = box("row grow");
  /** What the heading shows. */
  #headed = "";
  #removal = box(
    "notice hint row",
    "This puzzle is removed.",
    button("Restore", () => this.#restore()),
  );
  #curtain = box(
    "curtain",
    element("h2", {}, "Paused"),
    button("Carry on", () => this.clock.toggle(), { look: "primary" }),
  );
  #stage = box("stage", this.#board, this.#curtain);

  /** @param {Game} game */
  constructor(game) {
    super();
    const { entry } = game;
    this.opened = new OpenDocument(`games/${entry.id}`, game);
    this.opened.onChange(() => this.#draw());
    this.clock = new Clock(this.opened, () => this.#draw());
    this.pens = new Pens(
      entry.shape,
      (digit) => this.#write(digit),
      () => this.#drawBeside(),
    );
    this.watch = entry.rules && new RuleWatch(this.opened.address, entry.rules, entry.shape);
    this.#board.addEventListener("selecting", () => this.#drawBeside());
    this.#several.ariaPressed = "false";
    this.#several.title = "Each press adds a cell to the selection";
    const header = element(
      "header",
      { className: "row" },
      this.#heading,
      this.clock.view,
      button("Solve", () => solveGame(this.game, nameOf(this.game.entry)), { icon: "play" }),
      button("New game", chooseGame, { look: "primary" }),
    );
    fill(this, box("split", header, this.#stage, this.#panel(game)));
    this.#draw();
  }

  /** @param {Game} game */
  #panel({ entry }) {
    const minor = (/** @type {string} */ label, /** @type {() => unknown} */ act, look = "") =>
      button(label, act, { look: `quiet ${look}` });
    const zoom = minor("Zoom", () => this.#toggleZoom(zoom), "zoom");
    return box(
      "stack panel",
      this.#removal,
      this.pens.view,
      box(
        "tools",
        this.#undo,
        this.#redo,
        button("Erase", () => this.#write(0), { icon: "erase" }),
        this.#several,
        button("Hint", () => this.#hint(), { icon: "bulb" }),
        button("On track?", () => this.#check(), { icon: "check" }),
      ),
      this.#message,
      this.watch?.view,
      entry.rules && statements(entry.rules, entry.shape),
      box(
        "minor",
        minor("Fill notes", () => this.#play({ do: "fill-notes" })),
        minor("Clear notes", () => this.#play({ do: "clear-notes" })),
        minor("Restart", () => this.#play({ do: "restart" })),
        minor("Print", () => download(`games/${entry.id}/print`)),
        minor("Copy link", () =>
          copyLink(`puzzles/${entry.id}`, "It carries the puzzle, its title and its notes, and none of your moves."),
        ),
        entry.shape.size > 9 && zoom,
      ),
      entry.notes && element("p", { className: "soft remark" }, entry.notes),
      element("p", { className: "soft keys" }, KEYS),
    );
  }

  connectedCallback() {
    const { signal } = this.#leaving;
    localStorage.setItem("game", String(this.game.entry.id));
    addEventListener("keydown", (event) => this.#key(event), { signal });
    // A button that was clicked gives the keys back to the board, or Space would press it again.
    this.addEventListener("click", (event) => {
      const isOnButton = this.contains(document.activeElement) && document.activeElement?.matches("button");
      if (event.detail > 0 && isOnButton) this.#focusBoard();
    });
    this.opened.follow(signal);
    this.clock.runUntil(signal);
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** The saved game, with the writing that is on its way. @returns {Game} */
  get game() {
    const { saved, standing, canUndo, canRedo } = this.opened;
    return { ...withUnsaved(saved, standing), canUndo, canRedo };
  }

  #draw() {
    const { game } = this;
    if (this.#help && game.revision !== this.#helped) {
      this.#help = "hint" in this.#help || this.#help === STALE ? STALE : undefined;
      this.#helped = game.revision;
    }
    this.#board.show(picture(game, this.#help, this.#pointed));
    this.#curtain.hidden = !this.clock.paused;
    this.#board.inert = this.clock.paused;
    this.#undo.disabled = !game.canUndo;
    this.#redo.disabled = !game.canRedo;
    this.#removal.hidden = !game.removed;
    this.#head(game);
    this.#drawBeside();
    this.#say(game);
  }

  /** The title may be edited elsewhere, and the rating may come late. @param {Game} game */
  #head({ entry }) {
    const headed = JSON.stringify([entry.title, entry.rating, entry.result]);
    if (headed === this.#headed) return;
    this.#headed = headed;
    const best =
      entry.result !== null && element("span", { className: "badge solved" }, `Best ${duration(entry.result)}`);
    fill(this.#heading, element("h1", {}, nameOf(entry)), levelBadge(entry), best);
  }

  async #restore() {
    await post(`puzzles/${this.game.entry.id}/removed`, false);
    tellOtherTabs();
    await feelPulse();
  }

  #drawBeside() {
    const { game } = this;
    this.pens.show(game, this.#board.selection);
    this.watch?.show(game, this.#board.chosen);
  }

  /** @param {Game} game */
  #say({ solved, entry }) {
    const subject = solved ? entry.seconds : this.#help;
    if (subject === this.#said) return;
    this.#said = subject;
    const actions = {
      more: () => this.#more(),
      follow: (/** @type {Hint} */ { placements, eliminations, candidates }) =>
        this.#play({ do: "follow", placements, eliminations, candidates }),
      point: (/** @type {Pointed} */ at) => {
        this.#pointed = at;
        this.#draw();
      },
    };
    const best = (entry.result ?? entry.seconds) < entry.seconds ? ` Your best is ${duration(entry.result ?? 0)}.` : "";
    const took = `It took you ${duration(entry.seconds)}.${best}`;
    const praise = solved && notice("good", "Solved!", took, button("Play another", chooseGame));
    const hadFocus = this.#message.contains(document.activeElement);
    const help = this.#help && advice(this.#help, entry.shape.size, actions);
    help?.append(iconButton("Close the help", "close", () => this.#dismiss()));
    fill(this.#message, praise || help);
    const next = this.#message.querySelector("button");
    if (hadFocus && next) next.focus({ preventScroll: true });
    else if (hadFocus) this.#focusBoard();
    if (subject === undefined) return;
    for (const part of [this.#stage, this.#message]) part.scrollIntoView({ block: "nearest" });
  }

  #focusBoard() {
    if (this.#board.chosen >= 0) this.#board.cells[this.#board.chosen].focus({ preventScroll: true });
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {Change} move */
  #play(move) {
    if (this.clock.paused) return;
    this.#help = undefined;
    this.clock.report();
    if (move.do === "undo" || move.do === "redo") this.opened.travel(move.do);
    // Only writing can be shown without the core, and no move is made unseen.
    else if (move.do !== "write" && isCutOff()) toast(sentence(UNREACHABLE));
    else this.opened.change(move);
  }

  /** @param {number} digit @param {Pen} pen */
  #write(digit, pen = this.pens.pen) {
    const cells = this.#board.selection;
    if (cells.length === 0) return toast("Choose a cell first.");
    if (pen === "colour" && digit > COLOURS.length) return undefined;
    const { game } = this;
    // The core would make no step of it, so an undo would go one further back than is shown.
    if (isCutOff() && withWriting(game, { pen, cells, digit }) === game) return undefined;
    return this.#play({ do: "write", pen, cells, digit });
  }

  #toggleAdding() {
    this.#board.isAdding = !this.#board.isAdding;
    this.#several.ariaPressed = String(this.#board.isAdding);
  }

  /** @param {HTMLElement} control */
  #toggleZoom(control) {
    control.ariaPressed = String(this.#stage.classList.toggle("zoomed"));
    this.#board.cells[Math.max(0, this.#board.chosen)].scrollIntoView({ block: "center", inline: "center" });
  }

  /** Help is about the saved game, and is dropped if a move is made meanwhile. @param {(path: string) => Promise<Help>} ask */
  async #askForHelp(ask) {
    if (isCutOff()) throw new Refusal(0, UNREACHABLE);
    await allSaved();
    const { solved, revision } = this.game;
    if (this.clock.paused || solved) return;
    const offer = (/** @type {Help | undefined} */ help) => {
      if (revision !== this.game.revision || this.opened.unsaved.some((change) => change.do !== "played")) return;
      this.#help = help;
      this.#helped = revision;
      this.#pointed = {};
      this.#draw();
    };
    const waiting = setTimeout(() => offer({ says: "waiting" }), PROMPT);
    let help;
    try {
      help = await ask(this.opened.address);
    } finally {
      clearTimeout(waiting);
      offer(help);
    }
  }

  #check() {
    return this.#askForHelp(async (path) => ({ mistakes: await get(`${path}/mistakes`), shown: false }));
  }

  #hint() {
    if (this.#help && "hint" in this.#help) return this.#more();
    return this.#askForHelp(async (path) => {
      /** @type {Hint | null} */
      const hint = await get(`${path}/hint`);
      if (hint) return { hint, stage: 1 };
      /** @type {number[]} */
      const mistakes = await get(`${path}/mistakes`);
      return mistakes.length > 0 ? { mistakes, shown: false } : { says: "stuck" };
    });
  }

  #more() {
    if (this.#help && "hint" in this.#help) this.#help = { ...this.#help, stage: Math.min(3, this.#help.stage + 1) };
    if (this.#help && "mistakes" in this.#help) this.#help = { ...this.#help, shown: true };
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isElsewhere(event) || this.clock.paused) return;
    const isReading = event.target instanceof Element && event.target.closest(".reason, .combinations");
    if (!isReading && this.#board.steer(event)) return;
    const isCommand = event.ctrlKey || event.metaKey;
    const digit = this.#board.digitOf(event);
    const way = wayOf(event);
    const { pen } = this.pens;
    const isFree = event.target === document.body || this.#board.contains(document.activeElement);
    if (way) this.#play({ do: way });
    else if (digit !== undefined && !isCommand) this.#write(digit, isModified(event) ? otherThan(pen) : pen);
    // With a letter, Ctrl is the browser's.
    else if (digit && event.ctrlKey && this.#board.size <= 9) this.#write(digit, "corner");
    else if (event.key === " " && isFree && event.shiftKey) this.pens.cycle();
    else if (event.key === " " && isFree) this.pens.take(pen === "digit" ? "note" : "digit");
    else if (event.key === "Escape" && this.#help && !document.querySelector("solve-window")) this.#dismiss();
    else return;
    event.preventDefault();
  }

  #dismiss() {
    this.#help = undefined;
    this.#draw();
  }
}
customElements.define("play-view", PlayView);

/** What Shift writes. @param {Pen} pen @returns {Pen} */
function otherThan(pen) {
  return pen === "note" ? "digit" : "note";
}
