// The design in progress, which the browser keeps across reloads.

import { toast } from "../dom.js";

/**
 * @typedef {object} Draft
 * @property {string} text The outline.
 * @property {string} name Of its file, without the ending.
 * @property {number[]} folded The lines of the folded steps.
 * @property {number | null} level How many levels the tree shows, unless it shows all.
 * @property {string} language
 */

export const KEY = "design";
const VERSION = 1;

const FIRST_OUTLINE = `add up the odd numbers below 20
  @data sum: int = 0
  for number from 1 below 20:
    if the number is odd:
      @code number % 2 == 1
      add it to the sum
        @code sum += number
  show the sum
`;

/** What is kept, or a first example. It throws rather than lose what it cannot read. @returns {Draft} */
export function load() {
  const kept = localStorage.getItem(KEY);
  const fresh = { text: FIRST_OUTLINE, name: "untitled", folded: [], level: null, language: "rust" };
  if (kept === null) return fresh;
  const { version, ...draft } = parsed(kept);
  if (version > VERSION) throw new Error("a later release of Backtrail saved the design; open it with that one");
  // Whatever else is there shows as an outline, from which something may be rescued.
  return typeof draft.text === "string" ? { ...fresh, ...draft } : { ...fresh, text: kept };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @param {Draft} draft */
export function keep(draft) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...draft }));
  } catch {
    toast("The browser has no room to keep this outline. Save it to a file.");
  }
}
