// Editing a puzzle's title and notes, and exporting puzzles.

import { button, dialog, element, field, fill, menu, notice, sentence, toast } from "../dom.js";
import { allSaved, onDelivery, send, unsaved } from "../saving/outbox.js";
import { feelPulse } from "../saving/pulse.js";
import { download } from "../server.js";

/** @import {Entry} from "../types.js" */

/** @type {[string, string][]} */
const FORMATS = [
  ["line", "A line for each puzzle"],
  ["grid", "Drawn grids"],
  ["csv", "CSV"],
  ["opensudoku", "OpenSudoku"],
  ["json", "JSON Lines"],
];

/** Milliseconds after which a save is no longer taken to be on its way. */
const SLOW_SAVE = 600;

/** @param {Entry} entry */
export function editPuzzle(entry) {
  const address = `puzzles/${entry.id}`;
  const latest = Object.assign({}, entry, ...unsaved(address));
  const title = element("input", { value: latest.title, maxLength: 200, autofocus: true });
  const notes = element("textarea", { value: latest.notes, maxLength: 10000, rows: 4 });
  const state = element("div", { role: "alert" });
  const typed = () => ({ title: title.value, notes: notes.value });
  const changesSince = (/** @type {Record<string, string>} */ old) =>
    Object.entries(typed()).filter(([name, text]) => text !== old[name]);
  const opened = typed();
  let sent = opened;
  const save = () => {
    // A field that was left alone may have been changed in another tab.
    send(address, { do: "edit", ...Object.fromEntries([...changesSince(opened), ...changesSince(sent)]) });
    sent = typed();
    const kept = notice("hint", "Not saved yet", "It is kept, even if you close this, and saved once Backtrail can.");
    setTimeout(() => fill(state, unsaved(address).length > 0 && kept), SLOW_SAVE);
  };
  title.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // The key would go on to press the button that gets the focus back.
    event.preventDefault();
    save();
  };
  const editor = dialog(
    `Edit puzzle ${entry.id}`,
    field("Title", title),
    field("Notes", notes),
    state,
    button("Save", save, { look: "primary" }),
  );
  const closing = new AbortController();
  // Back, Escape and a reload keep what was typed, too.
  const leave = () => {
    closing.abort();
    const changed = changesSince(sent).map(([name]) => name);
    if (changed.length === 0) return;
    const before = Object.fromEntries(Object.entries(sent).filter(([name]) => changed.includes(name)));
    save();
    allSaved().then(feelPulse);
    toast(`Kept your changes to puzzle ${entry.id}.`, {
      label: "Undo",
      act: () => send(address, { do: "edit", ...before }),
    });
  };
  editor.addEventListener("close", leave);
  addEventListener("pagehide", leave, { signal: closing.signal });
  onDelivery((delivered, reply) => {
    if (delivered !== address || unsaved(address).length > 0) return;
    fill(state);
    if (reply && sent !== opened && changesSince(sent).length === 0) editor.close();
    feelPulse();
  }, closing.signal);
}

/** @param {Record<string, string>} selection */
export function exportPuzzles(selection) {
  const format = menu("Format", FORMATS, () => {});
  const problem = element("div", { role: "alert" });
  const save = async () => {
    const query = new URLSearchParams({ ...selection, format: format.value, titles: "true" });
    fill(problem);
    try {
      const warning = await download(`puzzles/export?${query}`);
      chooser.close();
      if (warning) toast(sentence(warning));
    } catch (error) {
      fill(problem, notice("bad", "Not exported", sentence(/** @type {Error} */ (error).message)));
    }
  };
  const about = "Every puzzle that the search and the filters let through. Only CSV and JSON keep titles and notes.";
  const chooser = dialog(
    "Export",
    element("p", { className: "soft" }, about),
    field("Format", format),
    problem,
    button("Save the file", save, { look: "primary" }),
  );
}
