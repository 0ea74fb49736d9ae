// Beside a variant: its rules in words, those that are broken, and what the chosen cage may hold.

import { box, element, fill, notice, sentence } from "../dom.js";
import { coalesced, get } from "../server.js";
import { digitsIn, symbol } from "./notes.js";

/** @import {Game, Rules} from "../types.js" */

/** @param {Rules} rules */
export function statements(rules) {
  const size = Math.sqrt(rules.regions.length);
  const values = size > 9 ? [`Letters stand for numbers: A is 1, B is 2, and ${symbol(size, size)} is ${size}.`] : [];
  const items = [...rules.statements, ...values].map((statement) => element("li", {}, statement));
  return element(
    "section",
    { className: "statements", "aria-label": "Rules" },
    element("h2", {}, "Rules"),
    element("ul", {}, ...items),
  );
}

export class RuleWatch {
  #broken = element("div", { role: "status" });
  #cages = box("combinations");
  view = box("rule-watch", this.#broken, this.#cages);
  #said = "";
  #asked = { cell: -1, revision: -1 };

  /** @param {string} address The game's. @param {Rules} rules */
  constructor(address, rules) {
    this.address = address;
    this.rules = rules;
  }

  /** @param {Game} game @param {number} cell */
  show({ broken, revision, solved }, cell) {
    const names = broken.map((rule) => this.rules.names[rule]).join("; ");
    const heading = broken.length > 1 ? "Rules are broken" : "A rule is broken";
    if (names !== this.#said) fill(this.#broken, names && notice("bad", heading, sentence(names)));
    this.#said = names;
    if (cell === this.#asked.cell && revision === this.#asked.revision) return;
    this.#asked = { cell, revision };
    if (solved || !this.rules.touching[cell]?.length) fill(this.#cages);
    else this.#list();
  }

  #list = coalesced(async () => {
    const asked = this.#asked;
    /** @type {{rule: number, sets: number[]}[]} */
    const cages = await get(`${this.address}/combinations/${asked.cell}`).catch(() => []);
    if (asked !== this.#asked) return;
    const size = Math.sqrt(this.rules.regions.length);
    const written = (/** @type {number} */ set) =>
      digitsIn(set)
        .map((digit) => symbol(size, digit))
        .join("");
    const list = (/** @type {{rule: number, sets: number[]}} */ { rule, sets }) =>
      element(
        "p",
        { tabIndex: 0 },
        `The ${this.rules.names[rule]} can hold `,
        ...sets.flatMap((set) => [element("b", {}, written(set)), " "]),
        sets.length === 0 && "nothing that fits.",
      );
    fill(this.#cages, ...cages.map(list));
  });
}
