// A design in the library, and the outline that this tab shows of it.

import { adopt, openDocument } from "../saving/opening.js";
import { FoldedText } from "./folded-text.js";

/** @import {FieldDocument} from "../saving/document.js" */
/** @import {Stroke} from "./outline-editor.js" */
/** @import {Start} from "../saving/opening.js" */

/**
 * The stored content of a design. Any field may be missing.
 * @typedef {{name?: string, text?: string}} Content
 */

/**
 * Its stored view. Lines count from 1.
 * @typedef {object} View
 * @property {number[]} [folded] The lines of the folded steps.
 * @property {number[]} [breakpoints] The lines at which a run pauses.
 * @property {number} [level] How many levels the tree shows and a run takes, unless it is all.
 * @property {string} [language] `rust`, `cpp` or `python`.
 * @property {Record<string, Picture>} [pictures] How a run shows the arrays of these names.
 */

/**
 * `rows` names the variable that counts the filled rows of a board; it is empty for all of them.
 * @typedef {{as: "grid" | "queens" | "queens-from-1", rows?: string}} Picture
 */

export const LONGEST_NAME = 200;

/** Of the draft that earlier releases kept in the browser. */
const DRAFT_VERSION = 1;

const FIRST_OUTLINE = `add up the odd numbers below 20
  @data sum: int = 0
  for number from 1 below 20:
    if the number is odd:
      @code number % 2 == 1
      add it to the sum
        @code sum += number
  show the sum
    @code print(sum)
`;

/** @param {string} id @returns {Promise<DesignDocument | string>} Without a number, the address to go to. */
export async function openDesignDocument(id) {
  if (!id) await adopt("design", "design", readDraft);
  const opened = await openDocument("design", id, () => ({ content: { text: FIRST_OUTLINE } }));
  return typeof opened === "string" ? opened : new DesignDocument(opened);
}

/** @param {string} kept @returns {Start | undefined} */
function readDraft(kept) {
  const { version, text, name = "", folded, level, language } = parsed(kept);
  if (version > DRAFT_VERSION) return undefined;
  // Whatever else is there shows as an outline, from which something may be rescued.
  if (typeof text !== "string") return { content: { text: kept } };
  return { content: { name: String(name).slice(0, LONGEST_NAME), text }, view: { folded, level, language } };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

export class DesignDocument {
  outline = new FoldedText("");
  /** The stored folds and breakpoints that the outline has taken over. */
  #marks = "";
  #gesture = "";
  /** Counts the jumps of the caret, each of which starts a new step of the history. */
  #jumps = 0;

  /** @param {FieldDocument<Content>} opened */
  constructor(opened) {
    this.opened = opened;
    this.catchUp();
  }

  /** @returns {View} */
  get view() {
    return this.opened.view;
  }

  get language() {
    return this.view.language ?? "rust";
  }

  /** Of its files, without their endings. */
  get stem() {
    return this.opened.content.name?.trim() || "untitled";
  }

  /** What the server needs to draw it. */
  get request() {
    const { text, folds } = this.outline;
    return { text, level: this.view.level ?? null, folded: [...folds.keys()], target: this.language };
  }

  /** Brings in what an undo or another tab has done. A new fold hides nothing until its end is known. */
  catchUp() {
    const { folded = [], breakpoints = [] } = this.view;
    this.outline = this.outline.becoming(this.opened.content.text ?? "");
    if (this.#marks === JSON.stringify({ folded, breakpoints })) return;
    this.#marks = JSON.stringify({ folded, breakpoints });
    const folds = new Map(folded.map((line) => [line, this.outline.folds.get(line) ?? line]));
    this.outline = new FoldedText(this.outline.text, folds, new Set(breakpoints));
  }

  /**
   * Saves an outline that was made from the one shown.
   * @param {FoldedText} outline
   * @param {{by?: Stroke, view?: Record<string, unknown>}} [how] A run of keys is undone as one.
   */
  write(outline, { by, view = {} } = {}) {
    const was = this.outline.text;
    const marks = { folded: [...outline.folds.keys()], breakpoints: [...outline.breakpoints] };
    this.outline = outline;
    this.#marks = JSON.stringify(marks);
    if (outline.text === was) return this.opened.setView({ ...marks, ...view });
    if (by === "key elsewhere") this.#jumps += 1;
    if (by !== "composition") this.#gesture = by ? this.opened.typing(`text ${this.#jumps}`) : "";
    // `was` is not the document's text while an input method holds back another tab's changes.
    const change = { content: { text: outline.text }, was: { text: was }, view: { ...marks, ...view } };
    this.opened.change({ do: "set", ...change, gesture: this.#gesture });
  }
}
