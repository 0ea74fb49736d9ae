// Designing a puzzle: every change of its givens is judged at once.

import { box, button, counted, element, field, fill, menu, notice, sentence, toast } from "../dom.js";
import { isElsewhere } from "../parts/grid.js";
import { levelBadge } from "../parts/new-game.js";
import { keypad, SudokuBoard } from "../parts/sudoku-board.js";
import { coalesced, importPuzzles, post } from "../server.js";

/** @import {Shape} from "../types.js" */

/**
 * @typedef {object} Analysis
 * @property {"unique" | "multiple" | "none"} verdict
 * @property {string} text
 * @property {number[]} clashes
 * @property {number[]} redundant
 * @property {number[]} options Each cell's digits in some solution, if there are several.
 * @property {string | null} rating
 * @property {string | null} level
 * @property {string | null} reason
 */

/** @typedef {{shape: Shape, digits: number[]}} Draft */

const SIZES = [4, 6, 8, 9, 10, 12, 16];

/** A quicker answer replaces the last without a flicker. */
const SAY_WORKING_AFTER = 200;

export class CreateView extends HTMLElement {
  /** @type {Draft} */
  #draft = JSON.parse(localStorage.getItem("draft") ?? "null") ?? {
    shape: { size: 9, boxRows: 3, boxColumns: 3 },
    digits: Array(81).fill(0),
  };
  /** Of the draft as it is, once the server has answered. @type {Analysis | undefined} */
  #analysis;
  #leaving = new AbortController();
  #board = new SudokuBoard("Your puzzle", true);
  #pad = box("");
  #size = menu(
    "Size",
    SIZES.map((size) => [String(size), `${size}×${size}`]),
    () => this.#read(".".repeat(Number(this.#size.value) ** 2)),
  );
  #verdict = element("div", { role: "status" });
  #title = element("input", { maxLength: 200 });
  #save = button("Save to the library", () => this.#keep(), { look: "primary" });

  connectedCallback() {
    const { signal } = this.#leaving;
    const clear = () => this.#replace({ ...this.#draft, digits: this.#draft.digits.map(() => 0) });
    const tools = box(
      "even",
      button("Erase", () => this.#write(0), { icon: "erase" }),
      button("Clear all", clear, { icon: "trash" }),
    );
    const about = element("p", { className: "soft" }, "Type givens, or paste a puzzle in any format.");
    const panel = box("stack", this.#pad, tools, this.#verdict, field("Title", this.#title), this.#save, about);
    const header = element(
      "header",
      { className: "row" },
      element("h1", { className: "grow" }, "Design a puzzle"),
      this.#size,
    );
    fill(this, box("split", header, box("stage", this.#board), panel));
    addEventListener("keydown", (event) => this.#key(event), { signal });
    document.addEventListener(
      "paste",
      (event) => isElsewhere(event) || this.#read(event.clipboardData?.getData("text") ?? ""),
      { signal },
    );
    this.#change(this.#draft);
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isElsewhere(event) || event.ctrlKey || event.metaKey || this.#board.steer(event)) return;
    const digit = this.#board.digitOf(event);
    if (digit !== undefined) this.#write(digit);
  }

  /** @param {number} digit */
  #write(digit) {
    if (this.#board.chosen < 0) return toast("Choose a cell first.");
    return this.#change({ ...this.#draft, digits: this.#draft.digits.with(this.#board.chosen, digit) });
  }

  /** @param {string} text */
  async #read(text) {
    /** @type {Draft & {warnings: string[]}} */
    const { warnings, ...draft } = await post("design/read", text);
    await this.#replace(draft);
    if (warnings.length > 0) toast(warnings.map(sentence).join(" "));
  }

  /** @param {Draft} draft */
  #replace(draft) {
    const old = this.#draft;
    if (old.digits.some(Boolean)) toast("The grid was replaced.", { label: "Undo", act: () => this.#change(old) });
    return this.#change(draft);
  }

  /** @param {Draft} draft */
  #change(draft) {
    if (draft.shape.size !== this.#board.size)
      fill(
        this.#pad,
        keypad(draft.shape, (digit) => this.#write(digit)),
      );
    [this.#draft, this.#analysis, this.#size.value] = [draft, undefined, String(draft.shape.size)];
    localStorage.setItem("draft", JSON.stringify(draft));
    this.#save.disabled = true;
    const kept = draft.shape.size === this.#board.size ? this.#board.picture : {};
    this.#board.show({ ...kept, ...draft, givens: draft.digits });
    setTimeout(() => {
      if (draft !== this.#draft || this.#analysis) return;
      this.#board.show({ ...draft, givens: draft.digits });
      fill(this.#verdict, notice("", "Working it out…"));
    }, SAY_WORKING_AFTER);
    return this.#analyse();
  }

  #analyse = coalesced(async () => {
    const draft = this.#draft;
    const { boxRows, boxColumns } = draft.shape;
    /** @type {Analysis} */
    const analysis = await post(`design?boxes=${boxRows}x${boxColumns}`, draft.digits).catch((error) => {
      fill(this.#verdict, notice("hint", "No verdict", sentence(error.message)));
      throw error;
    });
    if (draft !== this.#draft) return;
    const { verdict, options, redundant, clashes, reason } = analysis;
    const open = [...options.keys()].filter((cell) => options[cell] & (options[cell] - 1));
    const isEarly = open.length > draft.digits.length / 2;
    const notes = options.map((digits, cell) =>
      open.includes(cell) && digits !== 2 ** draft.shape.size - 1 ? digits : 0,
    );
    this.#board.show({
      ...draft,
      givens: draft.digits,
      notes,
      flags: { clash: clashes, spare: redundant, open: isEarly ? [] : open },
    });
    const givens = counted(draft.digits.filter(Boolean).length, "given");
    const spare = redundant.length > 0 ? `any one of the ${redundant.length} ringed could go.` : "each is needed.";
    const told = {
      unique: () => notice("good", "Unique", levelBadge(analysis), `${givens}; ${spare}`),
      multiple: () =>
        notice("hint", "Several solutions", `${givens}; ${counted(open.length, "cell")} still ambiguous.`),
      none: () =>
        notice("bad", "No solution", reason ? `The givens show why: ${reason}.` : "The givens contradict each other."),
    };
    fill(this.#verdict, told[verdict]());
    [this.#analysis, this.#save.disabled] = [analysis, verdict !== "unique"];
  });

  async #keep() {
    const { added, first } = await importPuzzles(this.#analysis?.text ?? "", this.#title.value);
    const play = () => location.assign(`#/play/${first}`);
    toast(added.count > 0 ? "Saved to the library." : "The library has this puzzle already.", {
      label: "Play it",
      act: play,
    });
  }
}
customElements.define("create-view", CreateView);
