// Opening, saving and exporting a design.

import { button, dialog, element, sentence } from "../dom.js";
import { download, saveFile, upload } from "../server.js";

/** @import {Draft} from "./design-draft.js" */

/** The outline in a file and its name, or nothing once the user is told why not. @param {File} file */
export async function openOutline(file) {
  /** @type {{text: string, warnings: string[]} | undefined} */
  const opened = await upload("outline/read", file).catch((error) => {
    dialog(`${file.name} cannot be opened`, element("p", { className: "cause" }, sentence(error.message)));
  });
  if (!opened) return undefined;
  if (opened.warnings.length > 0) {
    const lines = opened.warnings.map((warning) => element("p", { className: "cause" }, sentence(warning)));
    dialog(`${file.name} is open, with warnings`, ...lines);
  }
  return { text: opened.text, name: file.name.replace(/(?<=.)\.[^.]*$/, "") };
}

/** @param {string} name @param {string} text */
export function saveOutline(name, text) {
  saveFile(`${name}.outline`, new Blob([text]));
}

/**
 * @param {() => Draft} draft Asked again at the choice, as another tab may change it meanwhile.
 * @param {string} languageName
 */
export function offerExport(draft, languageName) {
  const choices = [
    ["SVG picture", "svg"],
    ["GraphML for yEd", "graphml"],
    ["DOT for Graphviz", "dot"],
    [`${languageName} code`, draft().language],
  ];
  const save = (/** @type {string} */ target) => {
    made.close();
    return download("outline/export", { ...draft(), target }, draft().name);
  };
  const made = dialog("Export", ...choices.map(([label, target]) => button(label, () => save(target))));
}
