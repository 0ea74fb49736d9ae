// Opening, saving and exporting a design.

import { box, button, dialog, element, sentence } from "../dom.js";
import { startDocument } from "../saving/opening.js";
import { download, get, saveFile, upload } from "../server.js";
import { LONGEST_NAME } from "./design-document.js";

/** @import {DesignDocument} from "./design-document.js" */
/** @import {Start} from "../saving/opening.js" */

/** Adds a file to the library as a design and shows that, or says why not. @param {File} file */
export async function openOutline(file) {
  const line = (/** @type {string} */ text) => element("p", { className: "cause" }, sentence(text));
  /** @type {{text: string, warnings: string[]} | undefined} */
  const read = await upload("outline/read", file).catch((error) => {
    dialog(`${file.name} cannot be opened`, line(error.message));
  });
  if (!read) return;
  const name = file.name.replace(/(?<=.)\.[^.]*$/, "").slice(0, LONGEST_NAME);
  const address = await startDocument("design", { content: { name, text: read.text } });
  // A new address closes every dialog.
  const warn = () => dialog(`${file.name} is open, with warnings`, ...read.warnings.map(line));
  if (read.warnings.length > 0) addEventListener("hashchange", warn, { once: true });
  location.assign(address);
}

/** @typedef {Start & {aim: string, isExercise: boolean}} Example */

/** An example opens as a new design, to change at will. @param {DesignDocument} design */
export async function offerExamples(design) {
  /** @type {Example[]} */
  const examples = await get("outline/examples");
  const choice = (/** @type {Example} */ { aim, content, view }) => {
    const start = { content, view: { ...view, language: design.language } };
    const made = button(String(content.name), async () => location.assign(await startDocument("design", start)));
    made.append(element("span", { className: "soft" }, aim));
    return made;
  };
  const list = (/** @type {boolean} */ areExercises) =>
    box("examples", ...examples.filter(({ isExercise }) => isExercise === areExercises).map(choice));
  dialog("Examples", list(false), element("h2", {}, "Exercises, with their last steps left to do"), list(true));
}

/** @param {DesignDocument} design */
export function saveOutline(design) {
  saveFile(`${design.stem}.outline`, new Blob([design.outline.text]));
}

/** @param {DesignDocument} design @param {string} languageName */
export function offerExport(design, languageName) {
  const choices = [
    ["SVG picture", "svg"],
    ["GraphML for yEd", "graphml"],
    ["DOT for Graphviz", "dot"],
    [`${languageName} code`, design.language],
  ];
  const save = (/** @type {string} */ target) => {
    made.close();
    return download("outline/export", { ...design.request, target }, design.stem);
  };
  const made = dialog("Export", ...choices.map(([label, target]) => button(label, () => save(target))));
}
