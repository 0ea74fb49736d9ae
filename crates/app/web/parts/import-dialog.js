// Importing files and pasted text, and telling what became of each.

import { box, button, counted, dialog, element, field, fill, firstClickOnly, notice, sentence, toast } from "../dom.js";
import { feelPulse, tellOtherTabs } from "../saving/pulse.js";
import { upload } from "../server.js";
import { isLink, openLink } from "./links.js";

/** @import {Imported, Lines} from "../types.js" */

/** `clear` takes it out of the dialog, once it is in the library. @typedef {{name: string, body: Blob, link?: string, clear: () => void}} Source */

/** @param {() => unknown} onAdded */
export function importDialog(onAdded) {
  const chooser = element("input", { type: "file", multiple: true });
  const pasted = element("textarea", { rows: 4, spellcheck: false });
  const title = element("input", { maxLength: 200 });
  const outcomes = element("div", { className: "stack", role: "status" });

  /** @returns {Source[]} */
  const sources = () => {
    const text = pasted.value;
    const clear = () => {
      if (pasted.value === text) pasted.value = "";
    };
    const files = [...(chooser.files ?? [])].map((file) => ({
      name: file.name,
      body: file,
      clear: () => unchoose(chooser, file),
    }));
    const link = isLink(text) ? text : undefined;
    return text.trim() ? [...files, { name: "Pasted text", body: new Blob([text]), link, clear }] : files;
  };

  /** @param {string} link @param {Source} source @param {HTMLElement} outcome */
  const addLinked = async (link, source, outcome) => {
    const way = element("a", { className: "button", href: await openLink(link) }, "Open it");
    fill(outcome, notice("good", "The library has what the link holds", way));
    source.clear();
    onAdded();
  };

  /** @param {Source} source @param {HTMLElement} outcome @param {"list" | "skip"} damaged */
  const addPuzzles = async (source, outcome, damaged) => {
    /** @type {Imported} */
    const imported = await upload(
      `puzzles/import?${new URLSearchParams({ title: title.value, damaged })}`,
      source.body,
    );
    const isRefused = damaged === "list" && imported.damaged.count > 0;
    const skip = () => run(source, outcome, "skip");
    fill(outcome, isRefused ? refusal(source, imported, skip) : report(source, imported));
    if (!isRefused) source.clear();
    if (imported.added.count > 0) onAdded();
  };

  /** @param {Source} source @param {HTMLElement} outcome @param {"list" | "skip"} damaged */
  const run = async (source, outcome, damaged) => {
    fill(outcome, notice("", "Importing…", source.name));
    try {
      await (source.link ? addLinked(source.link, source, outcome) : addPuzzles(source, outcome, damaged));
    } catch (error) {
      fill(outcome, notice("bad", "Not imported", source.name, sentence(/** @type {Error} */ (error).message)));
    }
    // A long import may outlast its dialog.
    if (!made.open) toast(`${source.name}: ${outcome.querySelector("strong")?.textContent}.`);
    outcome.scrollIntoView({ block: "nearest" });
    tellOtherTabs();
    await feelPulse();
  };

  const addAll = async () => {
    const all = sources();
    fill(outcomes, all.length === 0 && notice("hint", "Choose a file, or paste some puzzles"));
    add.ariaDisabled = "true";
    for (const source of all) await run(source, outcomes.appendChild(box("")), "list");
    add.ariaDisabled = null;
  };
  const add = button(
    "Add to the library",
    firstClickOnly(() => add.ariaDisabled || addAll()),
    { look: "primary" },
  );
  const made = dialog(
    "Import",
    field("Files of puzzles, in any format", chooser),
    field("Or paste them", pasted),
    field("A title for them all, if you like", title),
    add,
    outcomes,
  );
}

/** @param {HTMLInputElement} chooser @param {File} file */
function unchoose(chooser, file) {
  const rest = new DataTransfer();
  for (const other of chooser.files ?? []) if (other !== file) rest.items.add(other);
  chooser.files = rest.files;
}

/** @param {Imported} imported */
function damageList({ damaged, damage }) {
  const unnamed = damaged.count - damage.length;
  const lines = [...damage.map(sentence), ...(unnamed > 0 ? [`And ${unnamed.toLocaleString("en")} more.`] : [])];
  const items = lines.map((line) => element("li", {}, line));
  return items.length > 0 && element("ul", { className: "damage", tabIndex: 0 }, ...items);
}

/** @param {Source} source @param {Imported} imported @param {() => unknown} skip */
function refusal({ name }, imported, skip) {
  const { damaged, withheld, warnings } = imported;
  const offer = `Skip ${damaged.count === 1 ? "it" : "them"} and add ${counted(withheld, "puzzle")}`;
  return notice(
    "bad",
    "Not imported",
    `${name} has ${counted(damaged.count, "damaged record")}.`,
    damageList(imported),
    ...warnings.map(sentence),
    withheld > 0 && button(offer, skip),
  );
}

/** @param {Source} source @param {Imported} imported */
function report({ name }, imported) {
  const { added, duplicates, otherLabels, notUnique, damaged, warnings } = imported;
  const told = (/** @type {Lines} */ { count, lines }, /** @type {string} */ what) =>
    count > 0 && `${counted(count, "puzzle")} ${what}: line ${lines.join(", ")}${count > lines.length ? ", …" : "."}`;
  return notice(
    added.count > 0 ? "good" : "hint",
    `Added ${counted(added.count, "puzzle")}`,
    element("p", { className: "soft" }, name),
    told(duplicates, "already in the library"),
    told(otherLabels, "kept the library's title and notes"),
    told(notUnique, "left out as not unique"),
    damaged.count > 0 && `Skipped ${counted(damaged.count, "damaged record")}:`,
    damageList(imported),
    ...warnings.map(sentence),
  );
}
