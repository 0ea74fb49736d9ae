// The library as a file: how safe it is in this browser, and taking it out and in.

import { box, button, dialog, element, fill, notice, sentence } from "../dom.js";
import { download, saveFile } from "../server.js";
import { Core } from "./core.js";
import { bytesOf, erase, nameForNew, openLibrary, otherLibraries, storesFiles, switchTo } from "./libraries.js";
import { isKeptForOffline } from "./updates.js";

/** A download passes through a worker's memory twice over, and that holds 4 GB at most. */
const LARGEST_UPLOAD = 1e9;
const SQLITE_MARK = "SQLite format 3\0";

/** @param {number} bytes */
function megabytes(bytes) {
  return `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;
}

/** A library that the core refuses is still the user's. */
function downloadOpenOne() {
  return download("library").catch(async () => saveFile("library.sqlite", new Blob([await bytesOf(openLibrary())])));
}

/** Stores a user's file beside the others, and gives its name there. @param {File} file */
async function takeIn(file) {
  if (file.size > LARGEST_UPLOAD) throw new Error("a browser takes a library of at most 1 GB");
  if ((await file.slice(0, SQLITE_MARK.length).text()) !== SQLITE_MARK)
    throw new Error("this is no Backtrail library; add a file of puzzles with Import");
  const library = nameForNew();
  const core = new Core({ library, opening: "Upload", upload: file });
  await core.opened;
  const refusal = core.ended;
  core.end();
  if (!refusal) return library;
  await erase(library);
  throw refusal;
}

async function safety() {
  if (!(await storesFiles()))
    return notice("bad", "This browser refuses to store files", "The library lasts only as long as this tab.");
  if (await navigator.storage.persist())
    return notice("good", "This browser has promised to keep it", "It stays until you clear the site's data.");
  return notice(
    "hint",
    "This browser has not promised to keep it",
    "It may erase the library when space is short, or after a week or more without a visit. Installing Backtrail from the browser's menu usually earns that promise. Download a copy now and then.",
  );
}

/** @param {File} file */
function otherLibrary(file) {
  const changed = new Date(file.lastModified).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const label = element("span", { className: "grow" }, `Changed ${changed}, ${megabytes(file.size)}`);
  const offer = () =>
    fill(
      row,
      label,
      button("Open", () => switchTo(file.name)),
      button("Erase", confirm, { look: "quiet" }),
    );
  const confirm = () => {
    const keep = button("Keep", offer);
    fill(
      row,
      label,
      button("Erase for good", () => erase(file.name).then(() => row.remove())),
      keep,
    );
    keep.focus();
  };
  const row = box("row");
  offer();
  return row;
}

async function switching() {
  const outcome = element("div", { role: "status" });
  const picker = element("input", { type: "file", hidden: true, "aria-label": "Library file" });
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (!file) return;
    fill(outcome, notice("", `Checking ${file.name}…`));
    takeIn(file).then(switchTo, (error) =>
      fill(outcome, notice("bad", `${file.name} cannot be opened`, sentence(error.message))),
    );
  };
  const others = await otherLibraries();
  return [
    element("h3", {}, "Another library"),
    element(
      "p",
      {},
      "The present one stays in this browser, and is listed here. Before you open the command's file, stop its app with Ctrl-C: until then its latest changes are in a second file.",
    ),
    box(
      "row",
      button("Open a file", () => picker.click()),
      button("Start a new one", () => switchTo(nameForNew())),
      picker,
    ),
    outcome,
    ...others.map(otherLibrary),
  ];
}

export async function showLibraryFile() {
  const offline = (await isKeptForOffline()) ? " Backtrail works here without a network." : "";
  dialog(
    "Library file",
    element(
      "p",
      {},
      `Your puzzles, games, drafts and designs are one file in this browser, and are sent nowhere.${offline}`,
    ),
    await safety(),
    box("row", button("Download", downloadOpenOne, { look: "primary" })),
    ...((await storesFiles()) ? await switching() : []),
  );
}
