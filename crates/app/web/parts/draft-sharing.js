// Puzzles into a draft and out of it: pasting, links, printing and the library.

import { box, button, counted, dialog, element, field, fill, menu, notice, sentence, toast } from "../dom.js";
import { allSaved } from "../saving/outbox.js";
import { download, get, post, Refusal, upload } from "../server.js";

/** @import {Draft} from "./draft.js" */
/** @import {Fields} from "../saving/outbox.js" */

/**
 * @typedef {{name: string, address?: string, notes?: string[], refusal?: string}} Link
 * @typedef {{text: string, links: Link[], leftOut: number}} Shared
 */

/** Puts a puzzle in the place of the draft's own, as one step. @param {Draft} draft @param {string} text */
export async function paste(draft, text) {
  /** @type {{content: Fields, title: string, warnings: string[]}} */
  const { content, title, warnings } = await post("drafts/read", text);
  const hadWork = draft.fields("").some((field) => field !== "size" && field !== "name");
  // A title that came with the last puzzle goes with it; one that was typed stays.
  const isBorrowed = draft.title === draft.opened.view.pastedTitle;
  draft.replace(title || isBorrowed ? { ...content, name: title || null } : content);
  if (title) draft.opened.setView({ pastedTitle: title });
  if (hadWork) toast("The puzzle was replaced. Undo brings the other back.");
  if (warnings.length > 0) dialog("Not all of it was read", ...warnings.map((it) => element("p", {}, sentence(it))));
}

/** For those who cannot paste on the page itself. @param {Draft} draft */
export function choosePaste(draft) {
  const text = element("textarea", { rows: 4, spellcheck: false });
  const problem = element("div", { role: "alert" });
  const read = () =>
    paste(draft, text.value).then(
      () => made.close(),
      (error) => fill(problem, notice("bad", sentence(error.message))),
    );
  const made = dialog(
    "Paste a puzzle",
    field("A grid in any format, or an ISS, f-puzzles or SudokuPad link", text),
    element(
      "p",
      { className: "soft" },
      "A short link needs the network, which Backtrail never uses: paste the long one.",
    ),
    problem,
    button("Use this puzzle", read, { look: "primary" }),
  );
  text.focus();
}

/** @param {Draft} draft @returns {Promise<Shared>} */
async function shared({ opened }) {
  // Asked first, so that a stopped server is reported and not waited for.
  await get("pulse");
  await allSaved();
  return get(`drafts/${opened.saved.id}/share`);
}

/** @param {Draft} draft */
export async function keep(draft) {
  const { text } = await shared(draft);
  const options = new URLSearchParams({ title: draft.title, variants: "true" });
  /** @type {import("../types.js").Imported} */
  const { added, first } = await upload(`puzzles/import?${options}`, new Blob([text]));
  if (first === null) throw new Refusal(400, "the puzzle does not have exactly one solution");
  toast(added.count > 0 ? "Saved to the library." : "The library has this puzzle already.", {
    label: "Play it",
    act: () => location.assign(`#/play/${first}`),
  });
}

/** @param {Link} link */
function linkRow({ name, address, notes = [], refusal }) {
  if (!address)
    return box("link", element("h3", {}, name), element("p", { className: "soft" }, sentence(refusal ?? "")));
  const text = element("input", { className: "grow", readOnly: true, value: address, "aria-label": `${name} link` });
  text.onfocus = () => text.select();
  const copy = button("Copy", () =>
    navigator.clipboard.writeText(address).then(
      () => fill(copy, "Copied"),
      () => text.focus(),
    ),
  );
  const remarks = notes.map((note) => element("p", { className: "soft" }, sentence(note)));
  return box("link", element("h3", {}, name), box("row", text, copy), ...remarks);
}

/** @param {Draft} draft */
export async function share(draft) {
  const { links, leftOut } = await shared(draft);
  const paper = menu(
    "Paper",
    [
      ["a4", "A4"],
      ["letter", "Letter"],
    ],
    () => undefined,
  );
  const answer = element("input", { type: "checkbox" });
  const print = () =>
    download(`drafts/${draft.opened.saved.id}/print?letter=${paper.value === "letter"}&answer=${answer.checked}`);
  const printing = box(
    "row switches",
    paper,
    element("label", { className: "grow" }, answer, element("span", {}, "With its answer")),
    button("Print", print),
  );
  const made = dialog(
    "Share or print",
    leftOut > 0 && notice("hint", `This leaves out ${counted(leftOut, "rule")} of the draft`),
    ...links.map(linkRow),
    box("link", element("h3", {}, "Paper"), printing),
  );
  made.classList.add("sharing");
}
