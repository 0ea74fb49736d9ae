// The library: its puzzles, its other documents and all that was removed. The address says which
// are shown, so that Back and a reload return to them.

import { box, button, element, fill, menu } from "../dom.js";
import { showLibraryFile } from "../host/library-dialog.js";
import { DocumentList } from "../parts/document-list.js";
import { importDialog } from "../parts/import-dialog.js";
import { LEVELS } from "../parts/new-game.js";
import { exportPuzzles } from "../parts/puzzle-dialogs.js";
import { PuzzleList } from "../parts/puzzle-list.js";
import { post } from "../server.js";

/** @import {Kind} from "../saving/opening.js" */

/** By their names in the address. */
const SECTIONS = { "": "Puzzles", draft: "Drafts", queens: "Boards", design: "Designs", removed: "Removed" };

/** @type {[string, string][]} */
const RULES = [
  ["", "Any rules"],
  ["classic", "Classic"],
  ["variant", "Any variant"],
];

/** Far more than any library has. */
const MOST_PAGES = 1e9;

/** @param {string[]} names @returns {[string, string][]} */
function choices(names) {
  return names.map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
}

export class LibraryView extends HTMLElement {
  #section = "";
  /** The address as this view last left it. @type {string | undefined} */
  #address;
  /** @type {() => unknown} */
  #restart = () => this.#show(0);
  #search = element("input", {
    type: "search",
    className: "search",
    placeholder: "Search titles, notes and numbers",
    "aria-label": "Search",
    oninput: this.#restart,
  });
  #filters = {
    level: menu("Level", [["", "Any level"], ...choices(LEVELS)], this.#restart),
    progress: menu("Progress", [["", "Any progress"], ...choices(["new", "started", "solved"])], this.#restart),
    rules: menu("Rules", RULES, this.#restart),
  };
  #kinds = element("optgroup", { label: "With this rule" });
  #tabs = Object.entries(SECTIONS).map(([section, label]) => ({
    section,
    tab: button(label, () => this.#open(section), { look: "quiet" }),
  }));
  #forPuzzles = [button("Random game", () => this.#random()), button("Export", () => exportPuzzles(this.#selection()))];
  #puzzles = new PuzzleList();
  #lists = box("stack");

  async connectedCallback() {
    const address = new URLSearchParams(location.hash.split("?")[1]);
    const section = address.get("show") ?? "";
    this.#section = Object.hasOwn(SECTIONS, section) ? section : "";
    this.#search.value = address.get("search") ?? "";
    this.#offerKinds([], address.get("rules") ?? "");
    for (const [name, control] of Object.entries(this.#filters)) {
      control.value = address.get(name) ?? "";
      if (control.selectedIndex < 0) control.value = "";
    }
    this.#puzzles.onshow = ({ page, ruleKinds }) => {
      this.#offerKinds(ruleKinds, this.#filters.rules.value);
      this.#remember(page);
    };
    this.#lists.onclick = () => history.replaceState({ top: scrollY }, "");
    fill(this, this.#layout());
    const top = history.state?.top;
    const page = Number.parseInt(address.get("page") ?? "", 10) || 1;
    await this.#show(Math.max(1, Math.min(page, MOST_PAGES)) - 1);
    if (top && this.isConnected) scrollTo(0, top);
  }

  #layout() {
    const adder = button("Import", () => importDialog(() => this.#open("")), { icon: "plus", look: "primary" });
    const heading = element("h1", { className: "grow" }, "Library");
    const tabs = this.#tabs.map(({ tab }) => tab);
    return box(
      "stack",
      element(
        "header",
        { className: "row" },
        heading,
        box("row", ...this.#forPuzzles, button("File", showLibraryFile), adder),
      ),
      element("div", { className: "sections", role: "group", "aria-label": "Show" }, ...tabs),
      box("row filters", this.#search, ...Object.values(this.#filters)),
      this.#lists,
    );
  }

  /** The chosen kind stays on offer even if no puzzle has it. @param {string[]} kinds @param {string} chosen */
  #offerKinds(kinds, chosen) {
    const isListed = kinds.includes(chosen) || RULES.some(([value]) => value === chosen);
    const all = isListed ? kinds : [...kinds, chosen];
    if (this.#kinds.dataset.kinds === all.join()) return;
    this.#kinds.dataset.kinds = all.join();
    fill(this.#kinds, ...choices(all).map(([value, text]) => element("option", { value }, text)));
    if (all.length > 0) this.#filters.rules.append(this.#kinds);
    else this.#kinds.remove();
    this.#filters.rules.value = chosen;
  }

  #selection() {
    const { level, progress, rules } = this.#filters;
    return { search: this.#search.value, level: level.value, progress: progress.value, rules: rules.value || "all" };
  }

  /** @param {string} section */
  #open(section) {
    this.#section = section;
    return this.isConnected && this.#show(0);
  }

  /** @param {number} page */
  #show(page) {
    const section = this.#section;
    const search = this.#search.value;
    for (const { section: own, tab } of this.#tabs) tab.ariaPressed = String(own === section);
    for (const control of [...this.#forPuzzles, ...Object.values(this.#filters)]) control.hidden = section !== "";
    this.#remember(page);
    if (section === "") {
      if (this.#lists.firstChild !== this.#puzzles) fill(this.#lists, this.#puzzles);
      return this.#puzzles.select(this.#selection(), page);
    }
    if (section === "removed") {
      const heading = (/** @type {string} */ text) => element("h2", {}, text);
      const documents = new DocumentList({ kind: "", removed: true, search });
      fill(
        this.#lists,
        heading("Drafts, boards and designs"),
        box("card", documents),
        heading("Puzzles"),
        this.#puzzles,
      );
      return this.#puzzles.select({ search, rules: "all", removed: "true" }, page);
    }
    const documents = new DocumentList({ kind: /** @type {Kind} */ (section), removed: false, search }, page);
    documents.onshow = (list) => this.#remember(list.page);
    return fill(this.#lists, box("card", documents));
  }

  /** Changes the address in place, which does not draw the view anew. @param {number} page */
  #remember(page) {
    const filters = Object.entries(this.#filters).map(([name, control]) => [name, control.value]);
    const all = [
      ["show", this.#section],
      ["search", this.#search.value],
      ...filters,
      ["page", page ? `${page + 1}` : ""],
    ];
    const options = String(new URLSearchParams(all.filter(([, value]) => value)));
    const address = options ? `#/library?${options}` : "#/library";
    // The view stays for a moment after the address has moved on to another.
    const isCurrent = this.isConnected && location.hash === (this.#address ?? location.hash);
    if (!isCurrent) return;
    if (location.hash !== address) history.replaceState(null, "", address);
    this.#address = location.hash;
  }

  async #random() {
    /** @type {{id: number}} */
    const { id } = await post("puzzles/random", this.#selection());
    location.hash = `#/play/${id}`;
  }
}
customElements.define("library-view", LibraryView);
