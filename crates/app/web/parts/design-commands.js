// The buttons and keys that act on the chosen step of a design.

import { button, element, iconButton } from "../dom.js";

/** @typedef {{act: string, place?: string, to?: number, toTest?: boolean, typed?: string}} Act */

/**
 * @typedef {object} Commands
 * @property {(act: Act) => unknown} act An edit that the server makes.
 * @property {() => unknown} fold
 * @property {() => unknown} retype
 * @property {() => unknown} save
 */

/** @param {Commands} commands */
export function stepTools({ act, fold, retype }) {
  return element(
    "div",
    { className: "row steps", role: "group", "aria-label": "The chosen step" },
    button("Add", () => act({ act: "add", place: "after" }), { look: "quiet", icon: "plus" }),
    button("Refine", () => act({ act: "add", place: "into" }), { look: "quiet", icon: "tree" }),
    iconButton("Move earlier", "up", () => act({ act: "earlier" })),
    iconButton("Move later", "down", () => act({ act: "later" })),
    iconButton("Move out of its parent", "outdent", () => act({ act: "shallower" })),
    iconButton("Move into the step before", "indent", () => act({ act: "deeper" })),
    iconButton("Fold or unfold", "fold", fold),
    iconButton("Rename", "pencil", retype),
    iconButton("Remove", "trash", () => act({ act: "remove" })),
  );
}

/**
 * Runs the command of a key that was pressed in the tree or in the outline, if it has one.
 * @param {KeyboardEvent} event @param {boolean} isInTree @param {Commands} commands
 */
export function obeyKey(event, isInTree, commands) {
  const { fold, retype, save } = commands;
  const act =
    (/** @type {string} */ name, /** @type {string} */ place = "") =>
    () =>
      commands.act({ act: name, place });
  const own = isInTree
    ? {
        "alt+arrowleft": act("earlier"),
        "alt+arrowright": act("later"),
        "alt+arrowup": act("shallower"),
        "alt+arrowdown": act("deeper"),
        "+": act("add", "into"),
        insert: act("add", "after"),
        delete: act("remove"),
        enter: retype,
        f2: retype,
        " ": fold,
      }
    : { "alt+arrowup": act("earlier"), "alt+arrowdown": act("later") };
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    ...own,
    "ctrl+s": save,
    "ctrl+.": fold,
  };
  const held = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.altKey ? "alt+" : ""}`;
  // A layout without Latin letters goes by the key's place.
  const key = /^\p{ASCII}+$/u.test(event.key) ? event.key : event.code.replace("Key", "").replace("Period", ".");
  const work = keys[held + key.toLowerCase()];
  if (!work || event.isComposing) return;
  event.preventDefault();
  work();
}
