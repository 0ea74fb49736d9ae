// Drawing in a draft with the chosen tool, by pointer or by keys.

import { toast } from "../dom.js";
import { nameOfPlace, placeOf } from "./draft.js";
import { fromCells, fromPoint, INSTRUCTIONS, isInside, placeAt, waysIn } from "./draft-strokes.js";
import { characterOf } from "./keys.js";

/** @import {Draft, Place, Sketch, Tool} from "./draft.js" */
/** @import {Analysis} from "./draft-analysis.js" */
/** @import {SudokuBoard} from "./sudoku-board.js" */
/** @import {Point} from "../types.js" */

/** The forms whose rules are small marks, which a press adds or takes away. */
const MARKS = ["pair", "cell", "corner", "outside", "diagonal"];
const UNORDERED = ["area", "pair", "corner"];
const LINES = ["path", "loop"];

export class Pen {
  /** Without one, digits are givens. @type {Tool | undefined} */
  tool;
  /** Cells that stay selected while the arrows move on. @type {number[]} */
  #pinned = [];
  /** A shape that waits for the place of its copy. @type {number[]} */
  original = [];
  /** @type {string[]} */
  #current = [];
  /** Whether a typed figure follows the value, and does not replace it. */
  #isTyping = false;
  /** @type {{from: Point, to?: Point, isAdding: boolean, held: string[]} | undefined} */
  #press;

  /** @param {Draft} draft @param {SudokuBoard} board @param {Analysis} analysis @param {() => unknown} draw */
  constructor(draft, board, analysis, draw) {
    this.draft = draft;
    this.board = board;
    this.analysis = analysis;
    this.draw = draw;
    const press = (/** @type {PointerEvent} */ event) => {
      const isAdding = board.isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
      const isPlain = event.button === 0 && event.isPrimary;
      this.#press = isPlain ? { from: board.pointAt(event), isAdding, held: this.current } : undefined;
      this.#pinned = [];
    };
    // It must hear of the press before the selection changes.
    board.addEventListener("pointerdown", press, { capture: true });
    board.addEventListener("pointerup", (event) => this.#release(board.pointAt(event)));
    board.addEventListener("selecting", () => this.#hold([]));
  }

  /** The fields of the rules that were drawn or chosen last, whose value is being typed. */
  get current() {
    const { content } = this.draft.opened;
    return this.#current.filter((field) => field in content);
  }

  /** The first of those. */
  get sketch() {
    return this.draft.sketches.get(this.current[0]);
  }

  get takesValue() {
    return Boolean(this.tool?.value && this.sketch && !this.sketch.iss);
  }

  /** @param {Tool | undefined} tool @param {string[]} [fields] */
  take(tool, fields = []) {
    this.tool = tool;
    this.board.isLine = LINES.includes(tool?.form ?? "");
    this.#pinned = [];
    this.original = [];
    this.#hold(fields);
  }

  /** @param {string[]} fields */
  #hold(fields) {
    this.#current = fields;
    this.#isTyping = false;
    this.draw();
  }

  /** @param {Point} to */
  #release(to) {
    const { tool, board } = this;
    const press = this.#press;
    this.#press = undefined;
    if (!tool || !press) return;
    const start = placeAt(press.from);
    if (!isInside(start, board.size)) return this.#pressOutside(tool, start, placeAt(to), press.held);
    if (press.isAdding) return;
    if (board.selection.length > 1 || tool.form === "copy") return this.finish();
    const strokes = fromPoint(tool.form, press.from, board.size);
    if (strokes.length > 0) return this.#put(tool, strokes, press.held);
    const name = nameOfPlace(start);
    const here = [...this.draft.sketches].filter(([, it]) => it.kind === tool.kind && it.cells?.includes(name));
    // Each further press goes on to another that shares the cell.
    const next = (here.findIndex(([field]) => press.held.includes(field)) + 1) % here.length;
    this.#hold(here.length > 0 ? [here[next][0]] : []);
  }

  /** @param {Tool} tool @param {Place} place @param {Place} end Where the pointer was let go. @param {string[]} held */
  #pressOutside(tool, place, end, held) {
    const ways = waysIn(tool.form, place, this.board.size);
    // The value is typed next, and must not go to the menu or the title.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.board.select([]);
    const heading = (/** @type {Place} */ to) => to.map((count, axis) => Math.sign(count - place[axis])).join();
    const dragged = ways.filter(([, first]) => heading(first) === heading(end));
    if (dragged.length > 0) return this.#put(tool, dragged, []);
    const there = ways.map((way) => this.#find(tool, way));
    if (there.length > 1 && there[0] && held.includes(there[0]) && !there[1]) {
      const turned = { ...this.draft.sketches.get(there[0]), kind: tool.kind, cells: ways[1].map(nameOfPlace) };
      return this.#hold(this.draft.add([turned], [there[0]]));
    }
    if (ways.length > 0) this.#put(tool, [ways[Math.max(0, there.findIndex(Boolean))]], held);
  }

  /** The field of the tool's rule on these cells, if there is one. @param {Tool} tool @param {Place[]} places */
  #find({ kind, form }, places) {
    const key = (/** @type {string[]} */ names) => (UNORDERED.includes(form) ? names.toSorted() : names).join();
    const wanted = key(places.map(nameOfPlace));
    return [...this.draft.sketches].find(([, it]) => it.kind === kind && key(it.cells ?? []) === wanted)?.[0];
  }

  /**
   * Adds those of the rules that are new. If none is, a mark goes, unless it has a value and was not
   * in hand: then it is taken in hand, as any other rule is.
   * @param {Tool} tool @param {Place[][]} strokes @param {string[]} held
   */
  #put(tool, strokes, held) {
    const found = strokes.map((places) => this.#find(tool, places));
    const old = found.filter((field) => field !== undefined);
    const fresh = strokes.filter((_, at) => !found[at]);
    const sketches = fresh.map((places) => ({ kind: tool.kind, cells: places.map(nameOfPlace) }));
    this.#collapse();
    if (sketches.length > 0) return this.#hold([...old, ...this.draft.add(sketches)]);
    const goes = MARKS.includes(tool.form) && (!tool.value || old.every((field) => held.includes(field)));
    if (goes) this.draft.remove(old);
    this.#hold(old);
  }

  #collapse() {
    const { chosen } = this.board;
    this.#pinned = [];
    if (chosen >= 0) this.board.select([chosen]);
  }

  /** Makes the selection a rule. */
  finish() {
    const { tool, draft } = this;
    const { selection, size } = this.board;
    if (!tool) return;
    const isLoop = this.board.isLoop && tool.form === "loop";
    if (this.board.isLoop && !isLoop) toast("This kind of line has two ends, so it is left open.");
    const strokes = fromCells(tool.form, isLoop ? [...selection, selection[0]] : selection, size);
    if (strokes.length === 0) return toast(INSTRUCTIONS[tool.form]);
    if (tool.form !== "regions" && tool.form !== "copy") return this.#put(tool, strokes, this.current);
    const names = (/** @type {number[]} */ cells) => cells.map((cell) => nameOfPlace(placeOf(cell, size)));
    const homes = this.analysis.picture?.homes;
    this.#collapse();
    if (tool.form === "regions") return homes && draft.move(selection, draft.regionOf(selection[0], homes), homes);
    /** @type {Sketch[]} */
    const sketches = [{ kind: tool.kind, cells: names(this.original), copy: names(selection) }];
    const isSecond = this.original.length > 0;
    this.original = isSecond ? [] : selection;
    this.#hold(isSecond ? draft.add(sketches) : []);
  }

  /** A given, or the number of a region. @param {number} digit 0 erases. */
  write(digit) {
    const { selection } = this.board;
    const homes = this.analysis.picture?.homes;
    if (selection.length === 0) toast("Choose a cell first.");
    else if (!this.tool) this.draft.write(selection, digit);
    else if (digit > 0 && homes) this.draft.move(selection, digit - 1, homes);
  }

  /** Types in the value of the rule in hand, which the selection becomes if there is none. @param {string} key */
  type(key) {
    if (this.current.length === 0) this.finish();
    if (!this.takesValue) return;
    const value = this.sketch?.value ?? "";
    const typed = key === "Backspace" ? value.slice(0, -1) : (this.#isTyping ? value : "") + key;
    this.#isTyping = true;
    this.draft.setValue(this.current, typed);
  }

  /** Acts on a key, and says whether it did. @param {KeyboardEvent} event */
  hear(event) {
    const { board, tool } = this;
    if (board.steer(event)) {
      if (this.#pinned.length === 0) return true;
      if (event.shiftKey || event.ctrlKey) this.#pinned = board.selection;
      else board.select([...this.#pinned, board.chosen], board.chosen);
      return true;
    }
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const isOnBoard = event.target instanceof Node && board.contains(event.target);
    const digit = board.digitOf(event);
    const character = characterOf(event);
    const isErasing = event.key === "Delete" || event.key === "Backspace";
    if (event.key === "Escape") this.#escape();
    else if (event.key === " " && isOnBoard) this.#pin();
    else if (event.key === "Enter" && isOnBoard && this.current.length > 0) this.#hold([]);
    else if (event.key === "Enter" && isOnBoard) this.finish();
    else if (event.key === "Backspace" && this.takesValue && this.sketch?.value) this.type(event.key);
    else if (isErasing && this.current.length > 0) this.draft.remove(this.current);
    else if (!tool || tool.form === "regions") {
      if (digit === undefined) return false;
      this.write(digit);
    } else if (tool.takesDigits && digit) this.type(character);
    else if (tool.value && !tool.takesDigits && /^\d$/.test(character)) this.type(character);
    else return false;
    return true;
  }

  #pin() {
    const { chosen, selection } = this.board;
    this.#pinned = this.#pinned.includes(chosen) ? this.#pinned.filter((cell) => cell !== chosen) : selection;
  }

  /** Drops what is half drawn, or else the tool. */
  #escape() {
    const isHalfDrawn = this.board.selection.length > 1 || this.original.length + this.#pinned.length > 0;
    this.#collapse();
    this.take(isHalfDrawn ? this.tool : undefined);
  }
}
