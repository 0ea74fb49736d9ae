// A reminder of the outline's syntax and of the Design view's keys.

import { dialog, element } from "../dom.js";

const SYNTAX = [
  ["a step", "Prose. The lines indented under it refine it."],
  ["if …:  else if …:  else:", "A choice."],
  ["while …:", "A loop that tests first."],
  ["do:  then  until …:", "A loop that tests last; it may also end with while."],
  ["for i from 1 to 8:", "A counted loop; also below, down to and by."],
  ["procedure f(n: int) -> bool:", "Used with call f(3): and ended with return true:"],
  ["@note …", "A remark on the step above."],
  ["@data n: int = 0", "Data: int, index, real, bool, text, or an array such as int[8]."],
  ["@code n += 1", "Code for every language."],
  ["@rust  @cpp  @python", "Code for one language."],
];

const KEYS = [
  ["Tab, Shift+Tab", "In the outline: indent more or less."],
  ["Alt+↑ ↓", "In the outline: move the step."],
  ["Ctrl+.", "Fold or unfold."],
  ["arrows, Alt+arrows", "In the tree: choose, move. Or drag a step."],
  ["Enter, +, Space, Delete", "In the tree: rename, refine, fold, remove."],
];

/** @param {string[][]} rows */
function glossary(rows) {
  const entries = rows.flatMap(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]);
  return element("dl", { className: "glossary" }, ...entries);
}

export function showHelp() {
  dialog("Writing an outline", glossary(SYNTAX), element("h2", {}, "Keys"), glossary(KEYS));
}
