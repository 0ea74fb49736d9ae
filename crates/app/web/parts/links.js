// Handing out and opening the links that carry a whole puzzle or document. The core packs and reads them.

import { box, button, dialog, element, field, fill, notice, sentence, toast } from "../dom.js";
import { addressOf, startDocument } from "../saving/opening.js";
import { allSaved } from "../saving/outbox.js";
import { tellOtherTabs } from "../saving/pulse.js";
import { get, post } from "../server.js";

/** @import {Kind, Start} from "../saving/opening.js" */

/**
 * `original` comes if the document has been worked on since the link first made it.
 * @typedef {{kind: "puzzle", id: number, keepsLabels: boolean} | {kind: Kind, id: number, original: Start | null}} Opened
 */

/** Some chat programs take no longer message. */
const SAFE_LENGTH = 2000;

const THIS_COMPUTER = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

/** Whether a text starts with a link. A file of puzzles may have one among its notes. @param {string} text */
export function isLink(text) {
  return /^[\s>]*(?![\s>])[^\s"]*#\/link\//.test(text);
}

/** Adds what a link holds to the library, unless it is there, and returns its address. @param {string} link */
export async function openLink(link) {
  /** @type {Opened} */
  const opened = await post("links/open", link);
  tellOtherTabs();
  if (opened.kind === "puzzle") {
    if (opened.keepsLabels) toast("Your library has this puzzle already, and it keeps its own title and notes.");
    return `#/play/${opened.id}`;
  }
  const { kind, original } = opened;
  if (original) {
    const act = async () => location.assign(await startDocument(kind, original));
    toast("You opened this link before. This is your work on it.", { label: "Start a fresh copy", act });
  }
  return addressOf(opened);
}

/** A place in a dialog to paste a link from any Backtrail. */
export function linkOpener() {
  const pasted = element("input", { spellcheck: false, required: true });
  const labelled = field("Or paste a link", pasted);
  labelled.className = "grow";
  const problem = element("div", { role: "alert" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    try {
      location.assign(await openLink(pasted.value));
      pasted.closest("dialog")?.close();
    } catch (error) {
      fill(problem, notice("bad", sentence(/** @type {Error} */ (error).message)));
    }
  };
  return element("form", { onsubmit }, box("row low", labelled, element("button", {}, "Open the link")), problem);
}

/** Settles once the library has all that this tab shows. */
export async function untilSaved() {
  // Asked first, so that a stopped server is reported and not waited for.
  await get("pulse");
  await allSaved();
}

/** @param {string} path What is saved there, as in `puzzles/12`. */
export async function linkTo(path) {
  return location.href.split("#")[0] + (await get(`${path}/link`));
}

/** @param {string} link */
export function cautions(link) {
  const length = link.length.toLocaleString("en");
  return link.length > SAFE_LENGTH ? [`it has ${length} characters, and some chat programs take fewer`] : [];
}

export function localWarning() {
  const way =
    "Anyone else can paste it into their own Backtrail, under New game or Open: the part from # on works in any copy.";
  return (
    THIS_COMPUTER.test(location.hostname) &&
    notice("hint", `A link to ${location.hostname} opens only on this computer`, way)
  );
}

/** A link to read, to copy, and to send where the system has a way to. */
export class LinkField {
  #text;
  #copy = button("Copy", () => this.copy());
  #refusal = element("div", { className: "soft", role: "status" });

  /** @param {string} label @param {string} url */
  constructor(label, url) {
    this.#text = element("input", { className: "grow", readOnly: true, value: url, "aria-label": label });
    this.#text.onfocus = () => this.#text.select();
    // Closing the system's sheet counts as a failure.
    const send = () =>
      navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : this.copy()));
    const row = box("row", this.#text, this.#copy, "share" in navigator && button("Send", send));
    this.view = element("div", {}, row, this.#refusal);
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.#text.value);
      fill(this.#copy, "Copied");
      fill(this.#refusal);
    } catch {
      fill(this.#refusal, "The browser did not let it be copied. It is selected, for you to copy.");
      this.#text.focus();
    }
  }
}

/** Copies a link, and shows it. @param {string} path As for `linkTo`. @param {string} about */
export async function copyLink(path, about) {
  await untilSaved();
  const link = await linkTo(path);
  const shown = new LinkField("Link", link);
  const remarks = [about, "Whoever opens it gets a copy of their own.", ...cautions(link).map(sentence)];
  dialog("Share a link", shown.view, element("p", { className: "soft" }, remarks.join(" ")), localWarning());
  await shown.copy();
}
