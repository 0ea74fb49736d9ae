// Turning the pages of a long list, whose newest entries come first.

import { box, button, element, iconButton } from "../dom.js";

export class Pager {
  #page = 0;
  #pages = 1;
  #number = element("input", { type: "number", min: "1", inputMode: "numeric", "aria-label": "Page" });
  #total = element("span", { className: "soft" });
  #backward;
  #forward;
  view;

  /** @param {(page: number) => unknown} turn Pages count from 0. */
  constructor(turn) {
    const go = (/** @type {number} */ page) => turn(Math.max(0, Math.min(page, this.#pages - 1)));
    this.#number.onchange = () => {
      const wanted = Math.trunc(this.#number.valueAsNumber);
      this.#number.value = String(Number.isNaN(wanted) ? this.#page + 1 : Math.max(1, Math.min(wanted, this.#pages)));
      return go(this.#number.valueAsNumber - 1);
    };
    this.#backward = [iconButton("First page", "back", () => go(0)), button("Newer", () => go(this.#page - 1))];
    this.#forward = [button("Older", () => go(this.#page + 1)), iconButton("Last page", "next", () => go(Infinity))];
    this.view = box("row pager", ...this.#backward, this.#number, this.#total, ...this.#forward);
    this.view.hidden = true;
  }

  /** @param {{page: number, pages: number}} list */
  show({ page, pages }) {
    // A number that is being typed is left alone.
    if (page !== this.#page || !this.#number.value) this.#number.value = String(page + 1);
    this.#page = page;
    this.#pages = pages;
    this.#number.max = String(pages);
    this.#total.textContent = `of ${pages.toLocaleString("en")}`;
    for (const control of this.#backward) control.disabled = page === 0;
    for (const control of this.#forward) control.disabled = page + 1 === pages;
    this.view.hidden = pages === 1;
  }
}
