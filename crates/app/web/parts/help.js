// What the game says when asked for help, and how that shows on the board.

import { box, button, counted, element, notice } from "../dom.js";

/** @import {Game, Hint, Link} from "../types.js" */
/** @import {Picture} from "./sudoku-board.js" */

/**
 * A hint at stage 1 says what its technique is, at 2 shows where, and at 3 shows the step.
 * @typedef {{hint: Hint, stage: number} | {mistakes: number[], shown: boolean} | {says: keyof typeof REMARKS}} Help
 * @typedef {{cell?: number, link?: number}} Pointed The part of a hint's text that is pointed at.
 * @typedef {{more: () => unknown, follow: (hint: Hint) => unknown, point: (at: Pointed) => void}} Actions
 */

const REMARKS = {
  waiting: ["Looking…", "The next step is being worked out."],
  stuck: ["No hint", "No technique that Backtrail knows applies here."],
  stale: ["That hint is out of date", "The game has moved on in another tab. Ask for a new one."],
};

const CELL_NAME = /r(\d+)c(\d+)/;

/** @param {Help} help @param {number} size @param {Actions} actions */
export function advice(help, size, actions) {
  const { more, follow } = actions;
  if ("says" in help) return notice("hint", REMARKS[help.says][0], REMARKS[help.says][1]);
  if ("mistakes" in help) {
    const count = help.mistakes.length;
    if (count === 0) return notice("good", "You are on track", "Every digit so far is right.");
    const heading = `Not on track: ${counted(count, "wrong digit")}`;
    return notice("bad", heading, help.shown ? "Each is struck through." : button("Show where", more));
  }
  const { hint, stage } = help;
  const technique = hint.technique
    .replace(/-(?!wing|chain$|cycle$)|(?<=mixed)-/g, " ")
    .replace(/^(xyz|xy|bug|.)/, (start) => start.toUpperCase());
  if (stage === 1) return notice("hint", technique, hint.meaning, button("Show where", more));
  if (stage === 2)
    return notice("hint", technique, `${hint.meaning} Look at what is highlighted.`, button("Show the step", more));
  return notice(
    "hint",
    technique,
    reasons(hint, size, actions.point),
    button("Do it", () => follow(hint)),
  );
}

/** @param {Hint} hint @param {number} size @param {Actions["point"]} point */
function reasons({ summary, links, earlier }, size, point) {
  const pointable = (/** @type {string} */ text) =>
    text.split(/(r\d+c\d+)/).map((part) => {
      const [name, row, column] = CELL_NAME.exec(part) ?? [];
      const cell = String((Number(row) - 1) * size + Number(column) - 1);
      return name ? element("span", { "data-cell": cell, title: `Row ${row}, column ${column}` }, name) : part;
    });
  const item = (/** @type {Link} */ { text, reason, isAssumed }, /** @type {number} */ index) =>
    element(
      "li",
      { className: isAssumed ? "assumed" : "", tabIndex: 0, "data-link": String(index) },
      element("b", {}, ...pointable(text)),
      " ",
      ...pointable(reason),
    );
  const [name, row, column] = CELL_NAME.exec(`${summary} ${links[0]?.text}`) ?? [];
  const made = box(
    "reason",
    element("p", {}, ...pointable(summary)),
    name && element("p", { className: "soft" }, ...pointable(`${name} is the cell in row ${row}, column ${column}.`)),
    links.length > 0 && element("ol", { "aria-label": "The links of the chain" }, ...links.map(item)),
    earlier.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, `After ${counted(earlier.length, "step")} that your notes show`),
        element("ol", {}, ...earlier.map((reason) => element("li", {}, ...pointable(reason)))),
      ),
  );
  made.tabIndex = 0;
  const look = (/** @type {Event} */ { target }) => {
    const around = (/** @type {string} */ key) => {
      const value = /** @type {Element} */ (target).closest(`[data-${key}]`)?.getAttribute(`data-${key}`);
      return value ? Number(value) : undefined;
    };
    point({ cell: around("cell"), link: around("link") });
  };
  made.addEventListener("pointerover", look);
  made.addEventListener("focusin", (event) => event.target !== made && look(event));
  // A finger leaves as soon as it is lifted.
  made.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point({}));
  return made;
}

/** One chain at a time: the first, or that of the link that is pointed at. @param {Link[]} links */
function chainShown(links, pointed = 0) {
  const starts = links.flatMap((link, index) => (link.isAssumed ? [index] : []));
  const start = Math.max(0, ...starts.filter((index) => index <= pointed));
  return links.slice(
    start,
    starts.find((index) => index > pointed),
  );
}

/** @param {Game} game @param {Help | undefined} help @param {Pointed} pointed @returns {Picture} */
export function picture({ entry, digits, notes, corners, colours, clashes, broken, peers }, help, pointed) {
  const { shape, rules, givens } = entry;
  const isCentred = rules !== null || corners.some(Boolean);
  const flags = { clash: clashes };
  const plain = { shape, rules, givens, digits, notes, corners, colours, peers, isCentred, flags, brokenRules: broken };
  if (help && "mistakes" in help && help.shown) return { ...plain, flags: { ...flags, wrong: help.mistakes } };
  if (!help || !("hint" in help) || help.stage === 1) return plain;
  const { technique, cells, candidates, placements, eliminations, links } = help.hint;
  const placed = { ...plain, hasLabels: true, litRules: help.hint.rules };
  if (help.stage === 2) return { ...placed, flags: { pattern: cells } };
  const target = [...placements, ...eliminations].map(([cell]) => cell);
  const involved = technique === "hidden-single" ? target : [...cells, ...target, ...links.map(({ cell }) => cell)];
  const lit = pointed.cell ?? links[pointed.link ?? -1]?.cell;
  return {
    ...placed,
    isCentred: false,
    notes: notes.map((own, cell) => (involved.includes(cell) ? candidates[cell] : own)),
    corners: corners.map((own, cell) => (involved.includes(cell) || notes[cell] ? 0 : own)),
    flags: { pattern: cells, target, pointed: lit === undefined ? [] : [lit] },
    put: placements,
    gone: eliminations,
    links: chainShown(links, pointed.link),
  };
}
