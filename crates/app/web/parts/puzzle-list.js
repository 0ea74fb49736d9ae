// A page of the library's puzzles, to play, edit, remove and restore.

import { box, button, counted, element, fill, firstClickOnly, iconButton, toast } from "../dom.js";
import { feelPulse, onLibraryChange, tellOtherTabs } from "../saving/pulse.js";
import { coalesced, get, post } from "../server.js";
import { duration } from "./clock.js";
import { levelBadge, nameOf } from "./new-game.js";
import { Pager } from "./pager.js";
import { editPuzzle } from "./puzzle-dialogs.js";
import { SudokuBoard } from "./sudoku-board.js";

/** @import {Entry} from "../types.js" */

/**
 * @typedef {{search: string, level?: string, progress?: string, rules: string, removed?: "true"}} Selection
 * @typedef {{entries: Entry[], total: number, page: number, pages: number, unrated: number, ruleKinds: string[]}} List
 */

/** The kinds of rule that a card names. */
const KINDS_NAMED = 3;

export class PuzzleList extends HTMLElement {
  /** @type {Selection} */
  #selection = { search: "", rules: "all" };
  #page = 0;
  /** The cards by what they show, so that one is left alone while that stays the same. @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #leaving = new AbortController();
  #summary = element("p", { className: "soft", role: "status" });
  #shelf = element("ul", { className: "shelf" });
  #pager = new Pager((page) => {
    scrollTo(0, 0);
    return this.select(this.#selection, page);
  });
  /** @type {(list: List) => void} */
  onshow = () => {};

  connectedCallback() {
    this.#leaving = new AbortController();
    fill(this, this.#summary, this.#shelf, this.#pager.view);
    onLibraryChange(this.#load, this.#leaving.signal);
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** @param {Selection} selection @param {number} page */
  select(selection, page) {
    this.#selection = selection;
    this.#page = page;
    return this.#load();
  }

  #options() {
    return String(new URLSearchParams({ ...this.#selection, page: String(this.#page) }));
  }

  #load = coalesced(async () => {
    const options = this.#options();
    /** @type {List} */
    const list = await get(`puzzles?${options}`);
    if (options !== this.#options() || !this.isConnected) return;
    this.#page = list.page;
    const summary = this.#describe(list);
    if (this.#summary.textContent !== summary) this.#summary.textContent = summary;
    this.#pager.show(list);
    this.#arrange(list.entries);
    this.onshow(list);
  });

  /** @param {List} list */
  #describe({ total, unrated }) {
    if (this.#selection.removed) return total > 0 ? counted(total, "removed puzzle") : "No removed puzzle matches.";
    const waiting = unrated > 0 ? `; ${unrated.toLocaleString("en")} still being rated` : "";
    return total > 0 || waiting ? counted(total, "puzzle") + waiting : "No puzzle matches.";
  }

  /** Cards that stay are not moved, so they keep the focus and a click in progress. @param {Entry[]} entries */
  #arrange(entries) {
    const focused = [...this.#shelf.children].findIndex((card) => card.contains(document.activeElement));
    const old = this.#cards;
    this.#cards = new Map();
    for (const entry of entries) {
      const key = JSON.stringify([entry, this.#selection.removed]);
      this.#cards.set(key, old.get(key) ?? this.#card(entry));
    }
    for (const [key, card] of old) if (!this.#cards.has(key)) card.remove();
    const cards = [...this.#cards.values()];
    for (const [index, card] of cards.entries()) {
      if (this.#shelf.children[index] !== card) this.#shelf.insertBefore(card, this.#shelf.children[index] ?? null);
    }
    if (focused >= 0 && !this.#shelf.contains(document.activeElement))
      (cards[focused] ?? cards.at(-1))?.focus({ preventScroll: true });
  }

  /** @param {Entry} entry */
  #card(entry) {
    const name = nameOf(entry);
    const href = `#/play/${entry.id}`;
    const board = new SudokuBoard(`The givens of ${name}`, false);
    board.classList.add("small");
    board.show({ shape: entry.shape, rules: entry.rules, givens: entry.givens, digits: entry.givens });
    const mover = (/** @type {boolean} */ removed) => firstClickOnly(() => this.#setRemoved(entry, removed));
    const restore = button("Restore", mover(false));
    restore.ariaLabel = `Restore ${name}`;
    const label = { new: "Play", started: "Continue", solved: "Open" }[entry.progress];
    const actions = this.#selection.removed
      ? [restore]
      : [
          element("a", { className: "button", href }, label),
          iconButton(`Edit ${name}`, "pencil", () => editPuzzle(entry)),
          iconButton(`Remove ${name}`, "trash", mover(true)),
        ];
    const details = box(
      "",
      element("h2", { title: name }, this.#selection.removed ? name : element("a", { href }, name)),
      box("row", levelBadge(entry), progressBadge(entry)),
      remark(kindsOf(entry)),
      remark(entry.notes),
      box("row actions", ...actions),
    );
    return element("li", { className: "card", tabIndex: -1 }, board, details);
  }

  /** @param {Entry} entry @param {boolean} removed */
  async #setRemoved(entry, removed) {
    await post(`puzzles/${entry.id}/removed`, removed);
    if (removed) toast(`Removed ${nameOf(entry)}.`, { label: "Undo", act: () => this.#setRemoved(entry, false) });
    tellOtherTabs();
    await feelPulse();
  }
}
customElements.define("puzzle-list", PuzzleList);

/** @param {Entry} entry */
function progressBadge({ progress, seconds, result }) {
  const time = duration(progress === "solved" ? (result ?? seconds) : seconds);
  return progress !== "new" && element("span", { className: `badge ${progress}` }, `${progress} ${time}`);
}

/** @param {Entry} entry */
function kindsOf({ ruleKinds }) {
  const more = ruleKinds.length - KINDS_NAMED;
  const kinds = ruleKinds.slice(0, KINDS_NAMED).join(", ");
  return kinds && `Rules: ${kinds}${more > 0 ? ` and ${more} more` : ""}`;
}

/** @param {string} text */
function remark(text) {
  return text && element("p", { className: "soft remark", title: text }, text);
}
