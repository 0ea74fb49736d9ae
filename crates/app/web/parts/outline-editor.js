// The outline as text: a plain field that holds the lines which are not folded away.

import { element, fill } from "../dom.js";
import { FoldedText } from "./folded-text.js";
import { OutlineMargin, ROW_HEIGHT } from "./outline-margin.js";

/** @import {Marks} from "./outline-margin.js" */

/** How a piece of typing follows on from the last. @typedef {"key" | "key elsewhere" | "composition"} Stroke */

/**
 * @typedef {object} Listener
 * @property {(outline: FoldedText, by?: Stroke) => unknown} typed
 * @property {() => unknown} composed An input method has let go of the text.
 * @property {(way: "undo" | "redo") => unknown} travel
 * @property {(line: number) => unknown} chose
 * @property {(line: number) => unknown} fold
 * @property {(line: number) => unknown} toggleBreakpoint
 */

/** The browser's own commands, as from its menus. @type {Record<string, "undo" | "redo" | undefined>} */
const WAYS = { historyUndo: "undo", historyRedo: "redo" };

/** The kinds of input that take away a selection, and put nothing or the clipboard in its place. */
const WHOLESALE = /^(delete|insertFrom(Paste|Drop|Yank))/;

const ROWS_AROUND_LIT = 3;

export class OutlineEditor extends HTMLElement {
  #outline = new FoldedText("");
  #listener;
  #area = element("textarea", {
    "aria-label": "Outline",
    "aria-describedby": "outline-keys",
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "Name the problem, and indent its steps under it.",
  });
  #margin;
  /** @type {Marks} */
  #marks = {};
  #line = 1;
  /** The selection before the latest input. */
  #before = { start: 0, end: 0 };
  /** The inputs so far of an input method that is at work. @type {number | undefined} */
  #composed;
  /** Where the latest change left the caret, in the whole text. */
  #typedUpTo = -1;
  /** After Escape, Tab goes on to the next control. */
  #mayLeave = false;
  #resizing = new ResizeObserver(() => this.#number());

  /** @param {Listener} listener */
  constructor(listener) {
    super();
    this.#listener = listener;
    this.#margin = new OutlineMargin(listener);
    const area = this.#area;
    area.onbeforeinput = (event) => this.#beforeInput(event);
    area.oninput = (event) => this.#input(event instanceof InputEvent ? event.inputType : "");
    area.addEventListener("compositionstart", () => {
      this.#composed = 0;
    });
    area.addEventListener("compositionend", () => {
      this.#composed = undefined;
      listener.composed();
    });
    // The browser would drag only what shows, and delete the rest.
    area.ondragstart = (event) => this.#hidesSome() && event.preventDefault();
    area.onkeydown = (event) => this.#key(event);
    this.#margin.numbers.onwheel = (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      area.scrollBy(0, event.deltaY);
    };
    area.onscroll = () => this.#number();
    area.oncopy = area.oncut = (event) => this.#copy(event);
    for (const name of ["selectionchange", "keyup", "pointerup"]) area.addEventListener(name, () => this.#follow());
  }

  connectedCallback() {
    fill(this, this.#margin.numbers, this.#margin.backdrop, this.#area);
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  /** While it is, any change to the field would break off the word. */
  get isComposing() {
    return this.#composed !== undefined;
  }

  /** That of the caret. */
  get line() {
    return this.#line;
  }

  /** Shows an outline. The caret stays by its words. @param {FoldedText} outline */
  show(outline) {
    const old = this.#outline;
    if (outline === old) return;
    const selection = this.#selection().map((offset) => old.offsetIn(offset, outline));
    this.#line = outline.lineAt(selection[0]);
    this.#put(outline, selection);
  }

  /** @param {FoldedText} outline @param {number[]} selection In the whole text. */
  #put(outline, selection) {
    const area = this.#area;
    this.#outline = outline;
    if (area.value !== outline.shown) {
      const { scrollLeft, scrollTop, selectionDirection } = area;
      area.value = outline.shown;
      this.#select(selection);
      Object.assign(area, { scrollLeft, scrollTop, selectionDirection });
    }
    this.#number();
  }

  /** Changes the marks that are named. @param {Marks} marks */
  mark(marks) {
    Object.assign(this.#marks, marks);
    if (marks.lit) this.#scrollTo(marks.lit, ROWS_AROUND_LIT);
    else this.#number();
  }

  /** Puts the caret at an offset in the whole text. @param {number} offset */
  goToOffset(offset) {
    this.#line = this.#outline.lineAt(offset);
    this.#select([offset, offset]);
    this.#scrollTo(this.#line);
  }

  /**
   * Puts the caret at the end of a line, or selects from a column to there.
   * @param {number} wanted @param {number} [column] From 1.
   */
  goTo(wanted, column) {
    const { starts, lines } = this.#outline;
    const line = Math.min(Math.max(wanted, 1), lines.length);
    const before = [...lines[line - 1]].slice(0, (column ?? Number.POSITIVE_INFINITY) - 1).join("");
    this.#line = line;
    this.#select([starts[line - 1] + before.length, starts[line] - 1]);
    this.#scrollTo(line);
  }

  /** Selects the prose of a new step, to be typed over. @param {number} line @param {string} typed */
  offer(line, typed) {
    const end = this.#outline.starts[line] - 1;
    this.#select([end - typed.length, end]);
    this.focus();
  }

  focus() {
    this.#area.focus();
  }

  #selection() {
    return [this.#area.selectionStart, this.#area.selectionEnd].map((offset) => this.#outline.toWhole(offset));
  }

  /** @param {number[]} selection Its start, and its end unless it is a caret. */
  #select(selection) {
    const [start, end] = selection.map((offset) => this.#outline.toShown(Math.min(offset, this.#outline.text.length)));
    this.#area.setSelectionRange(start, end ?? start);
  }

  /** @param {number} line @param {number} around The rows to show on either side. */
  #scrollTo(line, around = 0) {
    const area = this.#area;
    const row = this.#outline.rowOf(line);
    const least = (row + around + 2) * ROW_HEIGHT - area.clientHeight;
    area.scrollTop = Math.min((row - around) * ROW_HEIGHT, Math.max(area.scrollTop, least));
    this.#number();
  }

  #follow() {
    const line = this.#outline.lineAt(this.#selection()[0]);
    if (line === this.#line || document.activeElement !== this.#area) return;
    this.#line = line;
    this.#number();
    this.#listener.chose(line);
  }

  /** @param {InputEvent} event */
  #beforeInput(event) {
    this.#before = { start: this.#area.selectionStart, end: this.#area.selectionEnd };
    const way = WAYS[event.inputType];
    // The keyboards of phones, and input methods, do not say which key is Enter.
    const isEnter = ["insertLineBreak", "insertParagraph"].includes(event.inputType);
    if (!event.cancelable || !(way || isEnter)) return;
    event.preventDefault();
    if (way) this.#listener.travel(way);
    else this.#newLine();
  }

  /** Finds what was typed, by comparing the field with what it showed. @param {string} kind Of the input. */
  #input(kind) {
    const outline = this.#outline;
    const old = outline.shown;
    const now = this.#area.value;
    const way = WAYS[kind];
    if (way) {
      this.#put(outline, [outline.toWhole(Math.min(this.#before.start, old.length))]);
      return this.#listener.travel(way);
    }
    let tail = 0;
    const longestTail = Math.min(old.length, now.length - this.#area.selectionEnd);
    while (tail < longestTail && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
    let head = 0;
    const longestHead = Math.min(this.#before.start, old.length - tail, now.length - tail);
    while (head < longestHead && old[head] === now[head]) head += 1;
    const start = outline.toWhole(head);
    const end = outline.toWhole(old.length - tail);
    const gone = old.slice(head, old.length - tail);
    if (gone === "\n" && end - start > 1) {
      // Joining two lines would take the hidden ones between them, so it only shows them.
      this.#put(outline, [end]);
      return this.#listener.fold(outline.lineAt(start));
    }
    // Typing over the words of one folded step renames it. Anything more takes the whole step.
    const isWholesale = WHOLESALE.test(kind) && this.#before.start < this.#before.end;
    const reach = isWholesale || gone.includes("\n") ? outline.reach(start, end) : end;
    this.#type(start, reach, now.slice(head, now.length - tail), !isWholesale && !kind.startsWith("insertFrom"));
  }

  /** @param {number} start @param {number} end @param {string} typed @param {boolean} isKey */
  #type(start, end, typed, isKey) {
    const line = this.#outline.lineAt(start);
    const followsFold = start === end && start === this.#outline.starts[line] - 1 && typed.startsWith("\n");
    const [from, to] = followsFold ? Array(2).fill(this.#outline.endOf(line)) : [start, end];
    this.#change(this.#outline.replacing(from, to, typed), [from + typed.length], isKey);
  }

  /** @param {FoldedText} outline @param {number[]} selection @param {boolean} isKey */
  #change(outline, selection, isKey) {
    const growth = outline.text.length - this.#outline.text.length;
    // Delete leaves the caret where it was, and other keys move it with the text.
    const hasJumped = ![selection[0], selection[0] - growth].includes(this.#typedUpTo);
    const by = this.#composed ? "composition" : hasJumped ? "key elsewhere" : "key";
    this.#typedUpTo = selection[0];
    if (this.#composed !== undefined) this.#composed += 1;
    this.#put(outline, selection);
    this.#line = outline.lineAt(selection[0]);
    this.#scrollTo(this.#line);
    this.#listener.typed(outline, isKey ? by : undefined);
    this.#listener.chose(this.#line);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const mayLeave = this.#mayLeave;
    if (event.key !== "Shift") this.#mayLeave = event.key === "Escape";
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "Tab" || mayLeave) return;
    event.preventDefault();
    this.#indent(event.shiftKey);
  }

  /** What this outline indents a child by. */
  #level() {
    return /^(\t| +)(?=\S)/m.exec(this.#outline.text)?.[1] ?? "  ";
  }

  #newLine() {
    const [[start, end], { text, starts, folds }] = [this.#selection(), this.#outline];
    const line = this.#outline.lineAt(start);
    const before = text.slice(starts[line - 1], start);
    const deeper = before.endsWith(":") && !folds.has(line) ? this.#level() : "";
    this.#type(start, end, `\n${/^\s*/.exec(before)?.[0]}${deeper}`, true);
  }

  /** Indents the selected lines, with those that they hide. @param {boolean} less */
  #indent(less) {
    const [[start, end], outline, level] = [this.#selection(), this.#outline, this.#level()];
    const from = outline.starts[outline.lineAt(start) - 1];
    const to = outline.endOf(outline.lineAt(Math.max(start, end - 1)));
    const old = outline.text.slice(from, to).split("\n");
    const lines = old.map((line) => (less ? line.replace(new RegExp(`^(\t| {1,${level.length}})`), "") : level + line));
    const text = outline.text.slice(0, from) + lines.join("\n") + outline.text.slice(to);
    const caret = Math.max(from, start + lines[0].length - old[0].length);
    const selection = start === end ? [caret, caret] : [from, from + lines.join("\n").length];
    this.#change(new FoldedText(text, outline.folds, outline.breakpoints), selection, true);
  }

  /** Whether the selection has more than it shows. */
  #hidesSome() {
    const [start, end] = this.#selection();
    return this.#outline.reach(start, end) - start > this.#area.selectionEnd - this.#area.selectionStart;
  }

  /** A selection takes the lines hidden within it along. @param {ClipboardEvent} event */
  #copy(event) {
    if (!this.#hidesSome()) return;
    event.preventDefault();
    const [start, end] = this.#selection();
    const reach = this.#outline.reach(start, end);
    event.clipboardData?.setData("text/plain", this.#outline.text.slice(start, reach));
    if (event.type === "cut") this.#type(start, reach, "", false);
  }

  #number() {
    this.#margin.draw(this.#outline, { ...this.#marks, caret: this.#line }, this.#area);
  }
}
customElements.define("outline-editor", OutlineEditor);
