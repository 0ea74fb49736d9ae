// What the game says when asked for help, and how that shows on the board.

import { button, counted, element, notice } from "../dom.js";

/** @import {Game, Hint} from "../types.js" */
/** @import {Picture} from "./sudoku-board.js" */

/**
 * A hint at stage 1 names its technique, at 2 shows where, and at 3 shows the step.
 * @typedef {{hint: Hint, stage: number} | {mistakes: number[], shown: boolean} | {stuck: true}} Help
 */

/** @param {Help} help @param {{more: () => unknown, follow: () => unknown}} actions */
export function advice(help, { more, follow }) {
  if ("stuck" in help) return notice("hint", "No hint", "No technique that Backtrail knows applies here.");
  if ("mistakes" in help) {
    const count = help.mistakes.length;
    if (count === 0) return notice("good", "You are on track", "Every digit so far is right.");
    const heading = `Not on track: ${counted(count, "wrong digit")}`;
    return notice("bad", heading, help.shown ? "Each is struck through." : button("Show where", more));
  }
  const technique = help.hint.technique
    .replace(/-(?!wing|chain$|cycle$)|(?<=mixed)-/g, " ")
    .replace(/^(xyz|xy|bug|.)/, (start) => start.toUpperCase());
  if (help.stage === 1) return notice("hint", technique, "That is the easiest next step.", button("Show where", more));
  if (help.stage === 2)
    return notice("hint", technique, "Look at the highlighted cells.", button("Show the step", more));
  return notice(
    "hint",
    technique,
    element("p", { className: "reason", tabIndex: 0 }, help.hint.reason),
    button("Do it", follow),
  );
}

/** @param {Game} game @param {Help | undefined} help @returns {Picture} */
export function picture({ entry, digits, notes, clashes }, help) {
  const plain = {
    shape: entry.shape,
    rules: entry.rules,
    givens: entry.givens,
    digits,
    notes,
    flags: { clash: clashes },
  };
  if (help && "mistakes" in help && help.shown) return { ...plain, flags: { clash: clashes, wrong: help.mistakes } };
  if (!help || !("hint" in help) || help.stage === 1) return plain;
  const { cells, candidates, placements, eliminations } = help.hint;
  if (help.stage === 2) return { ...plain, flags: { pattern: cells } };
  const target = [...placements, ...eliminations].map(([cell]) => cell);
  const involved = help.hint.technique === "hidden-single" ? target : [...cells, ...target];
  return {
    ...plain,
    notes: notes.map((own, cell) => (involved.includes(cell) ? candidates[cell] : own)),
    flags: { pattern: cells, target },
    put: placements,
    gone: eliminations,
  };
}
