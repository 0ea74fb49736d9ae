// Puzzles into a draft and out of it: pasting, links, printing and the library.

import { box, button, counted, dialog, element, field, fill, menu, notice, sentence, toast } from "../dom.js";
import { download, get, post, Refusal, upload } from "../server.js";
import { cautions, LinkField, linkTo, localWarning, untilSaved } from "./links.js";

/** @import {Analysis} from "./draft-analysis.js" */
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
    field("A grid in any format, or an ISS, f-puzzles, SudokuPad or Backtrail link", text),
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

/** @param {Draft} draft */
export async function keep(draft) {
  await untilSaved();
  /** @type {Shared} */
  const { text } = await get(`drafts/${draft.opened.saved.id}/share`);
  const options = new URLSearchParams({ title: draft.title, variants: "true" });
  /** @type {import("../types.js").Imported} */
  const { added, first } = await upload(`puzzles/import?${options}`, new Blob([text]));
  if (first === null) throw new Refusal(400, "the puzzle does not have exactly one solution");
  toast(added.count > 0 ? "Saved to the library." : "The library has this puzzle already.", {
    label: "Play it",
    act: () => location.assign(`#/play/${first}`),
  });
}

/** @param {string} name @param {string | undefined} address @param {string[]} notes */
function linkSection(name, address, notes) {
  const remarks = notes.map((note) => element("p", { className: "soft" }, sentence(note)));
  return box("link", element("h3", {}, name), address && new LinkField(`${name} link`, address).view, ...remarks);
}

/** @param {string} name @param {string} path What it is a link to. @param {string} about */
function ownLink(name, path, about) {
  return linkTo(path).then(
    (address) => linkSection(name, address, [about, ...cautions(address)]),
    (error) => linkSection(name, undefined, [error.message]),
  );
}

/** Any draft has a link of its own. The rest needs it to be a puzzle. @param {Draft} draft @param {Analysis} analysis */
export async function share(draft, analysis) {
  const { address, saved } = draft.opened;
  await untilSaved();
  const editing = await ownLink("Draft", address, "it opens in Create, which shows the solution");
  /** @type {Shared | Error} */
  const puzzle = await get(`drafts/${saved.id}/share`).catch((error) => error);
  if (puzzle instanceof Error) {
    const problem = notice("hint", "Not a puzzle yet", sentence(puzzle.message));
    return dialog("Share", editing, localWarning(), problem).classList.add("sharing");
  }
  const { links, leftOut } = puzzle;
  const playing =
    analysis.findings?.verdict === "unique"
      ? await ownLink("Puzzle", `drafts/${saved.id}`, "it opens in Play")
      : linkSection("Puzzle", undefined, ["a link to play it comes once it is found to be unique"]);
  const made = dialog(
    "Share or print",
    leftOut > 0 && notice("hint", `All but the draft's own link leave out ${counted(leftOut, "rule")}`),
    playing,
    editing,
    localWarning(),
    ...links.map(({ name, address, notes = [], refusal }) => linkSection(name, address, refusal ? [refusal] : notes)),
    box("link", element("h3", {}, "Paper"), printing(draft)),
  );
  made.classList.add("sharing");
}

/** @param {Draft} draft */
function printing(draft) {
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
  return box(
    "row switches",
    paper,
    element("label", { className: "grow" }, answer, element("span", {}, "With its answer")),
    button("Print", print),
  );
}
