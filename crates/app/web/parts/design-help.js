// How to write, edit and run a design.

import { dialog, element } from "../dom.js";

const INTRODUCTION =
  "Name the problem on the first line. Indent under it the few steps that solve it, in plain words, and refine each " +
  "in the same way until it is a line or two of code. A step with neither steps nor code under it is a to-do.";

const SAMPLE = `count down
  @data n: int = 3
  while there is some way to go:
    @code n > 0
    say the number, and go on
      @code print(n)
      @code n -= 1
  lift off`;

/** Each has a heading, and terms with their meanings. @type {[string, string[][]][]} */
const TOPICS = [
  [
    "Structures",
    [
      ["if …:  else if …:  else:", "A choice. Like every structure, each line ends with a colon."],
      ["while …:", "A loop that tests first."],
      ["do:  then  until …:", "A loop that tests last; it may also end with while."],
      ["for i from 1 to 8:", "A counted loop; also below 8, down to 0 and by 2."],
      ["procedure f(n: int) -> bool:", "It sees only its parameters and its own data. It may change a var array."],
      ["call f(3):  return true:", "A call, and the end of one. In code, a name's spaces become underscores."],
      ["\\if only:", "A backslash keeps a line as prose."],
    ],
  ],
  [
    "Details, under their step",
    [
      ["@note …", "A remark."],
      ["@data n: int = 0", "Data, which lasts to the end of its branch, loop or procedure."],
      ["@code n += 1", "Shared code, for every language. Under an if or a while, it is the condition."],
      ["@rust  @cpp  @python", "Native code, copied into one language as it is."],
    ],
  ],
  [
    "Shared code",
    [
      ["int  index  real  bool  text", "The types. An index is never negative."],
      ["int[8]  int[9][9]  int[]", "An array, counted from 0; one of rows; a list, which grows."],
      ["+ - * / %  == != < <=  and or not", "Operators. Whole numbers divide towards zero."],
      ['[3, 1, 2]  "word"  grid[i]  f(x)', "Values."],
      ["= += -= *= /= %=  break  continue", "Statements, beside calls."],
      ["print(a, b)", "A line of values, or of an array's elements."],
      ["len  append  pop  abs  min  max", "Built in, as in append(list, x)."],
    ],
  ],
  [
    "Keys in the outline",
    [
      ["Tab, Shift+Tab", "Indent more or less. Escape, then Tab, leaves the outline."],
      ["Alt+↑ ↓", "Move the step."],
      ["Ctrl+.", "Fold or unfold. A folded step is cut and copied whole."],
      ["Ctrl+Z, Ctrl+Y, Ctrl+S", "Undo, redo, save to a file. The library keeps every change by itself."],
    ],
  ],
  [
    "Keys in the tree",
    [
      ["arrows, Alt+arrows", "Choose a step; move it. Or drag it onto another, or onto its edge."],
      ["Insert, +", "Add a step after it; refine it."],
      ["Enter, Space, Delete", "Rename; fold; remove it with all under it."],
    ],
  ],
  [
    "Running",
    [
      ["Ctrl+Enter", "Run or pause, down to the level that the tree shows. You are asked to do each to-do."],
      ["F7, Shift+F7", "Step into the next step; step back."],
      ["F8, Shift+F8", "Step over a step's calls and refinement; step out of a procedure."],
      ["F9", "Set or clear a breakpoint. Or click a line's number."],
      ["Ctrl+Shift+Enter", "Stop."],
    ],
  ],
];

/** @param {[string, string[][]]} topic */
function section([heading, rows]) {
  const entries = rows.flatMap(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]);
  const glossary = element("dl", { className: "glossary" }, ...entries);
  return element("details", {}, element("summary", {}, heading), glossary);
}

export function showHelp() {
  const sample = element("pre", { className: "sample" }, SAMPLE);
  dialog("Writing a design", element("p", {}, INTRODUCTION), sample, element("div", {}, ...TOPICS.map(section)));
}
