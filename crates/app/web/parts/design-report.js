// The line under an outline that says what is wrong with it, or what is left to do.

import { button, counted, element, fill } from "../dom.js";

/** @typedef {{line: number, column: number, text: string}} Remark */

export class DesignReport {
  element = element("div", { className: "report", role: "status" });
  #visit;

  /** @param {(remarks: Remark[]) => unknown} visit Goes to the next of them. */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {string} text */
  say(text) {
    fill(this.element, text);
  }

  /** @param {{fault?: Remark, steps?: unknown[], todos?: Remark[], warnings?: Remark[]}} shown @param {string} language */
  show({ fault, steps = [], todos = [], warnings = [] }, language) {
    const link = (/** @type {string} */ label, /** @type {Remark[]} */ remarks, /** @type {string} */ look) =>
      button(label, () => this.#visit(remarks), { look });
    const warned = warnings.length > 0 && link(describe(warnings), warnings, "todo");
    if (fault) return fill(this.element, link(describe([fault]), [fault], "fault"), warned);
    const nothing = warned ? "no to-do" : "nothing left to do";
    const left = todos.length > 0 ? link(counted(todos.length, "to-do"), todos, "todo") : nothing;
    fill(this.element, element("p", {}, `${counted(steps.length, "step")}, `, left, ` in ${language}`), warned);
  }
}

/** @param {Remark[]} remarks */
function describe([{ line, column, text }, ...others]) {
  return `Line ${line}, column ${column}: ${text}.${others.length > 0 ? ` And ${others.length} more.` : ""}`;
}
