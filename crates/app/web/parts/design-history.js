// Undo and redo for an outline.

/** @import {FoldedText} from "./folded-text.js" */

/** An outline and its chosen line. @typedef {{outline: FoldedText, line: number}} State */

/** Typing without a pause of this many milliseconds is undone as one. */
const PAUSE = 700;
const MOST_UNDONE = 200;

export class DesignHistory {
  /** @type {Record<"undo" | "redo", State[]>} */
  #states = { undo: [], redo: [] };
  #lastTyped = 0;

  /** @param {State} state As it is before a change. */
  remember(state) {
    this.#states = { undo: [...this.#states.undo.slice(1 - MOST_UNDONE), state], redo: [] };
    this.#lastTyped = 0;
  }

  /** @param {State} state As it is before a keystroke. */
  rememberTyping(state) {
    if (Date.now() - this.#lastTyped > PAUSE) this.remember(state);
    this.#lastTyped = Date.now();
  }

  /** The state to go to from `present`, if there is one. @param {"undo" | "redo"} way @param {State} present */
  travel(way, present) {
    const state = this.#states[way].pop();
    if (!state) return undefined;
    this.#states[way === "undo" ? "redo" : "undo"].push(present);
    this.#lastTyped = 0;
    return state;
  }
}
