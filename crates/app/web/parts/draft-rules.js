// A draft's rules: the switches for the whole grid, and a list in which any rule can be chosen or removed.

import { box, element, fill, iconButton, sentence } from "../dom.js";
import { RULE } from "./draft.js";
import { capitalised } from "./draft-toolbox.js";

/** @import {Pen} from "./draft-pen.js" */
/** @import {Tool} from "./draft.js" */

/** @typedef {{fields: string[], kind: string, name: string, about: string, problem: string, mark: string, isCurrent: boolean}} Row */

export class RuleList extends HTMLElement {
  #list = element("ul", { "aria-label": "Rules" });
  #statements = box("soft meanings");
  #drawn = "";
  /** @type {Map<string, HTMLInputElement>} */
  #switches = new Map();

  /** @param {Pen} pen */
  constructor(pen) {
    super();
    this.pen = pen;
    const switches = [...pen.draft.tools.values()].filter(({ form }) => form === "switch");
    const whole = element(
      "details",
      {},
      element("summary", {}, "Rules for the whole grid"),
      box("switches", ...switches.map((tool) => this.#switch(tool))),
    );
    fill(this, whole, this.#list, this.#statements);
  }

  /** @param {Tool} tool */
  #switch({ kind, name, help }) {
    const { draft } = this.pen;
    const onchange = () => (input.checked ? draft.add([{ kind }]) : draft.remove([RULE + kind]));
    const input = element("input", { type: "checkbox", role: "switch", onchange });
    this.#switches.set(RULE + kind, input);
    return element("label", { title: help }, input, element("span", {}, capitalised(name)));
  }

  /** @returns {Row[]} */
  #rows() {
    const { draft, analysis, current } = this.pen;
    const entries = new Map(analysis.picture?.entries.map((entry) => [entry.field, entry]));
    const { blamedRules, spareRules } = analysis.findings ?? {};
    const rows = [...draft.sketches].map(([field, { kind }]) => ({
      fields: [field],
      kind,
      name: entries.get(field)?.name || draft.tools.get(kind)?.name || kind || "unknown rule",
      about: entries.get(field)?.statement ?? "",
      problem: entries.get(field)?.problem ?? "",
      mark: (blamedRules?.includes(field) && "clashes") || (spareRules?.includes(field) && "could go") || "",
      isCurrent: current.includes(field),
    }));
    const regions = [...draft.tools.values()].find(({ form }) => form === "regions");
    if (!regions || draft.moves.length === 0) return rows;
    const { kind, name, help } = regions;
    return [{ fields: draft.moves, kind, name, about: help, problem: "", mark: "", isCurrent: false }, ...rows];
  }

  draw() {
    const { draft, analysis } = this.pen;
    const { content } = draft.opened;
    for (const [field, input] of this.#switches) input.checked = field in content;
    const rows = this.#rows();
    const statements = analysis.picture?.rules?.statements ?? [];
    const drawn = JSON.stringify([rows, statements]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const buttons = () => [...this.#list.querySelectorAll("button")];
    const focused = buttons().findIndex((it) => it.matches(":focus"));
    this.#list.replaceChildren(...rows.map((row) => this.#item(row)));
    this.#list.hidden = rows.length === 0;
    if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
    fill(this.#statements, ...statements.map((statement) => element("p", {}, statement)));
    const current = this.#list.querySelector("[aria-current=true]");
    // Only the list is scrolled, never the page.
    if (current instanceof HTMLElement && focused < 0)
      this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;
  }

  /** @param {Row} row */
  #item({ fields, kind, name, about, problem, mark, isCurrent }) {
    const { pen } = this;
    const tool = pen.draft.tools.get(kind);
    const choose = () => pen.take(tool?.form === "switch" ? undefined : tool, tool?.form === "regions" ? [] : fields);
    return element(
      "li",
      {},
      element(
        "button",
        { type: "button", className: "rule", title: about, ariaCurrent: String(isCurrent), onclick: choose },
        element("span", { className: "grow" }, capitalised(name)),
        mark && element("span", { className: mark === "clashes" ? "mark bad" : "mark" }, mark),
        problem && element("small", {}, sentence(`left out: ${problem}`)),
      ),
      iconButton(`Remove ${name}`, "close", () => pen.draft.remove(fields)),
    );
  }
}
customElements.define("draft-rules", RuleList);
