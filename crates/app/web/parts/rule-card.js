// Beside a variant: its rules in words, those that are broken, and what the chosen cage may hold.

import { box, element, fill, notice, sentence } from "../dom.js";
import { coalesced, get } from "../server.js";
import { digitsIn, symbol } from "./notes.js";

/** @import {Game, Rules, Shape} from "../types.js" */

/** @param {Rules} rules @param {Shape} shape */
export function statements(rules, shape) {
  const [first, second, last] = [1, 2, shape.size].map((digit) => `${symbol(shape, digit)} is ${digit}`);
  const values = symbol(shape, 1) === "1" ? [] : [`Letters stand for numbers: ${first}, ${second}, and ${last}.`];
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

  /** @param {string} address The game's. @param {Rules} rules @param {Shape} shape */
  constructor(address, rules, shape) {
    this.address = address;
    this.rules = rules;
    this.shape = shape;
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
    const written = (/** @type {number} */ set) =>
      digitsIn(set)
        .map((digit) => symbol(this.shape, digit))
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
