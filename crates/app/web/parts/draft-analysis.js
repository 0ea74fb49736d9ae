// Following what the core finds out about a draft. Each edit starts it afresh, and waits for nothing.

import { onLibraryChange } from "../saving/pulse.js";
import { coalesced, Refusal } from "../server.js";
import { order } from "./solvers.js";

/** @import {Draft, DraftPicture} from "./draft.js" */

/**
 * What is `null` is not known yet. Rules are named by their fields.
 * @typedef {object} Findings
 * @property {"unique" | "multiple" | "none" | null} verdict
 * @property {number[]} candidates Each cell's digits in the solutions found so far.
 * @property {boolean} hasAllCandidates
 * @property {string | null} rating
 * @property {string | null} level
 * @property {number[] | null} spareGivens
 * @property {string[] | null} spareRules
 * @property {string | null} reason
 * @property {number[] | null} blamedCells
 * @property {string[] | null} blamedRules
 * @property {string | null} stopped
 * @property {boolean} isDone
 */

/** For this many milliseconds the last findings stay, so that a quick answer replaces them without a flicker. */
const GRACE = 150;
/** A search that has taken this long is looked at only now and then. */
const LONG = 1000;
const BETWEEN_LATE_LOOKS = 100;

/** @param {string} to @param {object} [more] @returns {Promise<any>} */
function wish(to, more) {
  return order({ do: "analyse", wish: { to, ...more } });
}

export class Analysis {
  /** @type {DraftPicture | undefined} */
  picture;
  /** @type {Findings | undefined} */
  findings;
  /** Whether the findings are of the draft as it is. */
  isFresh = false;
  /** Why the core could not be asked. */
  failure = "";
  #subject = "";
  #edits = 0;
  #analysed = 0;
  #editedAt = 0;
  /** Findings that wait for the end of the grace. @type {Findings | undefined} */
  #latest;

  /** @param {Draft} draft @param {AbortSignal} signal @param {() => unknown} draw Called when there is more to show. */
  constructor(draft, signal, draw) {
    this.draft = draft;
    this.signal = signal;
    this.draw = draw;
    onLibraryChange(this.#follow, signal);
    signal.addEventListener("abort", () => wish("stop").catch(() => undefined));
  }

  /** Hears that the draft may have changed. */
  refresh() {
    const fields = Object.entries(this.draft.opened.content).filter(([field]) => field !== "name");
    const subject = JSON.stringify(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#edits += 1;
      this.#editedAt = performance.now();
      this.#latest = undefined;
      this.isFresh = false;
      if (this.picture?.shape.size !== this.draft.size) this.picture = this.findings = undefined;
      const edits = this.#edits;
      setTimeout(() => edits === this.#edits && !this.isFresh && this.#show(), GRACE);
    }
    this.#follow();
  }

  #show() {
    this.findings = this.#latest;
    this.isFresh = true;
    if (!this.signal.aborted) this.draw();
  }

  #follow = coalesced(async () => {
    const edits = this.#edits;
    const isWanted = () => edits === this.#edits && !this.signal.aborted;
    // The core reads the draft from the library.
    if (this.#analysed === edits || this.draft.opened.unsaved.length > 0 || !isWanted()) return;
    try {
      const picture = await wish("start", { draft: this.draft.opened.saved.id });
      // Another tab may have changed the size, of which this one is about to hear.
      if (!isWanted() || picture.shape.size !== this.draft.size) return;
      this.picture = picture;
      this.failure = "";
      this.draw();
      await this.#watch(isWanted);
      this.#analysed = edits;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failure = error.message;
      if (isWanted()) this.#show();
    }
  });

  /** @param {() => boolean} isWanted */
  async #watch(isWanted) {
    while (isWanted()) {
      /** @type {Findings} */
      const found = await wish("look");
      if (!isWanted()) return;
      const isNews = JSON.stringify(found) !== JSON.stringify(this.#latest);
      this.#latest = found;
      if (isNews && (this.isFresh || found.hasAllCandidates || found.isDone)) this.#show();
      if (found.isDone) return;
      if (performance.now() - this.#editedAt > LONG)
        await new Promise((resolve) => setTimeout(resolve, BETWEEN_LATE_LOOKS));
    }
  }
}
