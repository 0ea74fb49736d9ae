// The library's drafts, queens boards and designs, to open, remove and restore.

import { box, button, element, fill, iconButton, toast } from "../dom.js";
import { addressOf, KINDS, standInName } from "../saving/opening.js";
import { feelPulse, onLibraryChange, tellOtherTabs } from "../saving/pulse.js";
import { coalesced, get, post } from "../server.js";

/** @import {Kind, Summary} from "../saving/opening.js" */

/** @param {number} id @param {boolean} removed */
export async function setRemoved(id, removed) {
  await post(`documents/${id}/removed`, removed);
  tellOtherTabs();
  await feelPulse();
}

export class DocumentList extends HTMLElement {
  #page = 0;
  #shown = "";
  #leaving = new AbortController();

  /** @param {{kind: Kind | "", removed: boolean, search?: string}} selection An empty kind is all of them. */
  constructor(selection) {
    super();
    this.selection = selection;
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    onLibraryChange(this.#load, this.#leaving.signal);
    this.#load();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #load = coalesced(async () => {
    const { kind, removed, search = "" } = this.selection;
    const options = new URLSearchParams({ kind, search, removed: String(removed), page: String(this.#page) });
    /** @type {{entries: Summary[], page: number, pages: number}} */
    const list = await get(`documents?${options}`);
    if (this.#shown === JSON.stringify(list)) return;
    this.#shown = JSON.stringify(list);
    const turn = (/** @type {number} */ change) => {
      this.#page = list.page + change;
      return this.#load();
    };
    const pager = box(
      "row pager",
      list.page > 0 && button("Newer", () => turn(-1)),
      list.page + 1 < list.pages && button("Older", () => turn(1)),
    );
    const rows = element("ul", {}, ...list.entries.map((entry) => this.#row(entry)));
    const nothing = element("p", { className: "soft" }, removed ? "Nothing is removed." : "There is none.");
    fill(this, list.entries.length > 0 ? rows : nothing, list.pages > 1 && pager);
  });

  /** @param {Summary} entry */
  #row(entry) {
    const name = entry.name || standInName(entry);
    const when = new Date(entry.changed * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      await setRemoved(entry.id, true);
      toast(`Removed ${name}.`, { label: "Undo", act: () => setRemoved(entry.id, false) });
    };
    const restore = button("Restore", () => setRemoved(entry.id, false));
    restore.ariaLabel = `Restore ${name}`;
    return element(
      "li",
      { className: "row" },
      element("a", { className: "grow", href: addressOf(entry) }, name),
      element("span", { className: "soft" }, this.selection.kind ? when : `${KINDS[entry.kind].noun}, ${when}`),
      this.selection.removed ? restore : iconButton(`Remove ${name}`, "trash", remove),
    );
  }
}
customElements.define("document-list", DocumentList);
