// The library: a page of puzzles at a time, with search, import and export.

import {
  box,
  button,
  counted,
  dialog,
  element,
  field,
  fill,
  iconButton,
  menu,
  notice,
  sentence,
  toast,
} from "../dom.js";
import { duration } from "../parts/clock.js";
import { LEVELS, levelBadge, nameOf } from "../parts/new-game.js";
import { SudokuBoard } from "../parts/sudoku-board.js";
import { coalesced, download, get, importPuzzles, post } from "../server.js";

/** @import {Entry, Imported, Lines} from "../types.js" */

/** @type {[string, string][]} */
const FORMATS = [
  ["line", "A line for each puzzle"],
  ["grid", "Drawn grids"],
  ["csv", "CSV"],
  ["opensudoku", "OpenSudoku"],
  ["json", "JSON Lines"],
];

/** @param {string} any @param {string[]} names @returns {[string, string][]} */
function choices(any, names) {
  return [
    ["", any],
    ...names.map((name) => /** @type {[string, string]} */ ([name, name[0].toUpperCase() + name.slice(1)])),
  ];
}

export class LibraryView extends HTMLElement {
  #page = 0;
  /** What the shelf shows, so that it is left alone while that stays the same. */
  #shown = "";
  #timer = 0;
  #search = element("input", {
    type: "search",
    className: "search",
    placeholder: "Search titles and notes",
    "aria-label": "Search",
    oninput: () => this.#turn(0),
  });
  #level = menu("Level", choices("Any level", LEVELS), () => this.#turn(0));
  #progress = menu("Progress", choices("Any progress", ["new", "started", "solved"]), () => this.#turn(0));
  #summary = element("p", { className: "soft grow", role: "status" });
  #shelf = element("ul", { className: "shelf" });
  #position = element("span", { className: "soft" });
  #newer = button("Newer", () => this.#turn(this.#page - 1));
  #older = button("Older", () => this.#turn(this.#page + 1));

  connectedCallback() {
    const actions = [
      button("Random game", () => this.#random()),
      button("Export", () => this.#export()),
      button("Import", () => this.#import(), { icon: "plus", look: "primary" }),
    ];
    const header = element(
      "header",
      { className: "row" },
      element("h1", { className: "grow" }, "Library"),
      box("row", ...actions),
    );
    const pager = box("row pager", this.#newer, this.#position, this.#older);
    fill(
      this,
      box("stack", header, box("row", this.#search, this.#level, this.#progress), this.#summary, this.#shelf, pager),
    );
    this.#load();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #filter() {
    return { search: this.#search.value, level: this.#level.value, progress: this.#progress.value };
  }

  /** @param {number} page */
  #turn(page) {
    this.#page = page;
    scrollTo(0, 0);
    return this.#load();
  }

  #load = coalesced(async () => {
    /** @type {{entries: Entry[], total: number, page: number, pages: number, unrated: number, variants: number}} */
    const list = await get(`puzzles?${new URLSearchParams({ ...this.#filter(), page: String(this.#page) })}`);
    this.#page = Math.min(this.#page, list.pages - 1);
    const waiting = list.unrated > 0 ? `; ${list.unrated.toLocaleString("en")} still being rated` : "";
    const hidden = list.variants > 0 ? `; ${counted(list.variants, "variant")} hidden, as rules cannot be shown` : "";
    this.#summary.textContent =
      list.total > 0 || waiting || hidden ? counted(list.total, "puzzle") + waiting + hidden : "No puzzle matches.";
    this.#position.textContent = `Page ${list.page + 1} of ${list.pages.toLocaleString("en")}`;
    [this.#newer.disabled, this.#older.disabled] = [list.page === 0, list.page + 1 === list.pages];
    if (this.#shown !== JSON.stringify(list.entries))
      fill(this.#shelf, ...list.entries.map((entry) => this.#card(entry)));
    this.#shown = JSON.stringify(list.entries);
    clearTimeout(this.#timer);
    if (waiting && this.isConnected) this.#timer = setTimeout(this.#load, 1000);
  });

  /** @param {Entry} entry */
  #card(entry) {
    const [name, href] = [nameOf(entry), `#/play/${entry.id}`];
    const board = new SudokuBoard(`The givens of ${name}`, false);
    board.classList.add("small");
    board.show({ shape: entry.shape, givens: entry.givens, digits: entry.givens });
    const progress =
      entry.progress !== "new" &&
      element("span", { className: `badge ${entry.progress}` }, `${entry.progress} ${duration(entry.seconds)}`);
    const actions = box(
      "row actions",
      element("a", { className: "button", href }, { new: "Play", started: "Continue", solved: "Open" }[entry.progress]),
      iconButton(`Edit ${name}`, "pencil", () => this.#edit(entry)),
      iconButton(`Remove ${name}`, "trash", () => this.#setRemoved(entry, true)),
    );
    const remark = entry.notes && element("p", { className: "soft remark" }, entry.notes);
    const details = box(
      "",
      element("h2", {}, element("a", { href }, name)),
      box("row", levelBadge(entry), progress),
      remark,
      actions,
    );
    return element("li", { className: "card" }, board, details);
  }

  async #random() {
    /** @type {{id: number}} */
    const { id } = await post("puzzles/random", this.#filter());
    location.hash = `#/play/${id}`;
  }

  /** @param {Entry} entry @param {boolean} removed */
  async #setRemoved(entry, removed) {
    await post(`puzzles/${entry.id}/removed`, removed);
    if (removed) toast(`Removed ${nameOf(entry)}.`, { label: "Undo", act: () => this.#setRemoved(entry, false) });
    await this.#load();
  }

  /** @param {Entry} entry */
  #edit(entry) {
    const title = element("input", { value: entry.title, maxLength: 200, autofocus: true });
    const notes = element("textarea", { value: entry.notes, maxLength: 10000, rows: 4 });
    const save = async () => {
      await post(`puzzles/${entry.id}/edit`, { title: title.value, notes: notes.value });
      editor.close();
      await this.#load();
    };
    title.onkeydown = (event) => void (event.key === "Enter" && save());
    const editor = dialog(
      `Edit puzzle ${entry.id}`,
      field("Title", title),
      field("Notes", notes),
      button("Save", save, { look: "primary" }),
    );
  }

  #export() {
    const format = menu("Format", FORMATS, () => {});
    const save = async () => {
      const query = new URLSearchParams({ ...this.#filter(), format: format.value });
      const warning = await download(`puzzles/export?${query}`);
      chooser.close();
      if (warning) toast(sentence(warning));
    };
    const about = element("p", { className: "soft" }, "Every puzzle that the search and the filters let through.");
    const chooser = dialog(
      "Export",
      about,
      field("Format", format),
      button("Save the file", save, { look: "primary" }),
    );
  }

  #import() {
    const file = element("input", { type: "file" });
    const pasted = element("textarea", { rows: 4, spellcheck: false });
    const title = element("input", { maxLength: 200 });
    const outcome = element("div", { role: "status" });
    const add = async () => {
      fill(outcome, notice("", "Importing…"));
      const told = importPuzzles(file.files?.[0] ?? pasted.value, title.value).then(report, (error) =>
        notice("bad", "Not imported", sentence(error.message)),
      );
      fill(outcome, await told);
      await this.#turn(0);
    };
    const fields = [
      field("A file of puzzles, in any format", file),
      field("Or paste them", pasted),
      field("A title for them, if you like", title),
    ];
    dialog("Import", ...fields, button("Add to the library", add, { look: "primary" }), outcome);
  }
}
customElements.define("library-view", LibraryView);

/** @param {Imported} imported */
function report({ added, duplicates, notUnique, warnings }) {
  const leftOut = (/** @type {Lines} */ { count, lines }, /** @type {string} */ why) =>
    count > 0 && `${counted(count, "puzzle")} ${why}: line ${lines.join(", ")}${count > lines.length ? ", …" : "."}`;
  const details = [leftOut(duplicates, "already in the library"), leftOut(notUnique, "left out as not unique")];
  return notice(
    added.count > 0 ? "good" : "hint",
    `Added ${counted(added.count, "puzzle")}`,
    ...details,
    ...warnings.map(sentence),
  );
}
