// The library's drafts, queens boards and designs, to open, remove and restore.

import { button, element, fill, firstClickOnly, iconButton, toast } from "../dom.js";
import { addressOf, KINDS, standInName } from "../saving/opening.js";
import { feelPulse, onLibraryChange, tellOtherTabs } from "../saving/pulse.js";
import { coalesced, get, post } from "../server.js";
import { Pager } from "./pager.js";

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
  #rows = element("div", {});
  #pager = new Pager((page) => {
    this.#page = page;
    return this.#load();
  });
  /** @type {(list: {page: number}) => void} */
  onshow = () => {};

  /** @param {{kind: Kind | "", removed: boolean, search?: string}} selection An empty kind is all of them. */
  constructor(selection, page = 0) {
    super();
    this.#page = page;
    this.selection = selection;
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    fill(this, this.#rows, this.#pager.view);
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
    this.#pager.show(list);
    const rows = element("ul", {}, ...list.entries.map((entry) => this.#row(entry)));
    const nothing = element(
      "p",
      { className: "soft" },
      search ? "None matches." : removed ? "Nothing is removed." : "There is none.",
    );
    fill(this.#rows, list.entries.length > 0 ? rows : nothing);
    if (this.isConnected) this.onshow(list);
  });

  /** @param {Summary} entry */
  #row(entry) {
    const name = entry.name || standInName(entry);
    const when = new Date(entry.changed * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      await setRemoved(entry.id, true);
      toast(`Removed ${name}.`, { label: "Undo", act: () => setRemoved(entry.id, false) });
    };
    const restore = button(
      "Restore",
      firstClickOnly(() => setRemoved(entry.id, false)),
    );
    restore.ariaLabel = `Restore ${name}`;
    return element(
      "li",
      { className: "row" },
      element("a", { className: "grow", href: addressOf(entry) }, name),
      element("span", { className: "soft" }, this.selection.kind ? when : `${KINDS[entry.kind].noun}, ${when}`),
      this.selection.removed ? restore : iconButton(`Remove ${name}`, "trash", firstClickOnly(remove)),
    );
  }
}
customElements.define("document-list", DocumentList);
