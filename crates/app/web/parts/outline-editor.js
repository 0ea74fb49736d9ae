// The outline as text, with a margin that numbers and folds its lines.

import { box, element, fill } from "../dom.js";
import { FoldedText } from "./folded-text.js";

/**
 * @typedef {object} Listener
 * @property {(outline: FoldedText) => unknown} typed
 * @property {(line: number) => unknown} chose
 * @property {(line: number) => unknown} fold
 */

/** As in the style sheet. */
const ROW_HEIGHT = 22;

export class OutlineEditor extends HTMLElement {
  #outline = new FoldedText("", new Map());
  #listener;
  #area = element("textarea", {
    "aria-label": "Outline",
    "aria-describedby": "outline-keys",
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
    placeholder: "Name the problem, and indent its steps under it.",
  });
  #margin = element("div", { className: "margin", "aria-hidden": "true" });
  /** @type {{foldable: Set<number>, todos: Set<number>, fault?: number}} */
  #marks = { foldable: new Set(), todos: new Set() };
  #line = 1;
  /** Where the selection started before the latest input. */
  #inputStart = 0;
  /** After Escape, Tab goes on to the next control. */
  #mayLeave = false;
  #resizing = new ResizeObserver(() => this.#number());

  /** @param {Listener} listener */
  constructor(listener) {
    super();
    this.#listener = listener;
    const area = this.#area;
    area.onbeforeinput = () => {
      this.#inputStart = area.selectionStart;
    };
    area.oninput = () => this.#input();
    area.onkeydown = (event) => this.#key(event);
    area.onscroll = () => this.#number();
    area.oncopy = area.oncut = (event) => this.#copy(event);
    for (const name of ["selectionchange", "keyup", "pointerup"]) area.addEventListener(name, () => this.#follow());
  }

  connectedCallback() {
    fill(this, this.#margin, this.#area);
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  /** @param {FoldedText} outline @param {number[]} selection In the whole text. */
  show(outline, selection = this.#selection()) {
    this.#outline = outline;
    if (this.#area.value !== outline.shown) {
      const { scrollTop } = this.#area;
      this.#area.value = outline.shown;
      this.#select(selection);
      this.#area.scrollTop = scrollTop;
    }
    this.#number();
  }

  /** @param {{foldable: Set<number>, todos: Set<number>, fault?: number}} marks */
  mark(marks) {
    this.#marks = marks;
    this.#number();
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

  /** @param {number[]} selection */
  #select(selection) {
    const [start, end] = selection.map((offset) => this.#outline.toShown(Math.min(offset, this.#outline.text.length)));
    this.#area.setSelectionRange(start, end);
  }

  /** @param {number} line */
  #scrollTo(line) {
    const [area, top] = [this.#area, this.#outline.rowOf(line) * ROW_HEIGHT];
    area.scrollTop = Math.min(top, Math.max(area.scrollTop, top + 2 * ROW_HEIGHT - area.clientHeight));
    this.#number();
  }

  #follow() {
    const line = this.#outline.lineAt(this.#selection()[0]);
    if (line === this.#line || document.activeElement !== this.#area) return;
    this.#line = line;
    this.#number();
    this.#listener.chose(line);
  }

  /** Finds what was typed, by comparing the field with what it showed. */
  #input() {
    const [outline, old, now] = [this.#outline, this.#outline.shown, this.#area.value];
    let [head, tail] = [0, 0];
    const longestTail = Math.min(old.length, now.length - this.#area.selectionEnd);
    while (tail < longestTail && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
    const longestHead = Math.min(this.#inputStart, old.length - tail, now.length - tail);
    while (head < longestHead && old[head] === now[head]) head += 1;
    const [start, end] = [outline.toWhole(head), outline.toWhole(old.length - tail)];
    if (old.slice(head, old.length - tail) === "\n" && end - start > 1) {
      // Joining two lines would take the hidden ones between them, so it only shows them.
      this.show(outline, [end, end]);
      return this.#listener.fold(outline.lineAt(start));
    }
    this.#type(start, end, now.slice(head, now.length - tail));
  }

  /** @param {number} start @param {number} end @param {string} typed */
  #type(start, end, typed) {
    const line = this.#outline.lineAt(start);
    const followsFold = start === end && start === this.#outline.starts[line] - 1 && typed.startsWith("\n");
    const [from, to] = followsFold ? Array(2).fill(this.#outline.endOf(line)) : [start, end];
    this.#change(this.#outline.replacing(from, to, typed), Array(2).fill(from + typed.length));
  }

  /** @param {FoldedText} outline @param {number[]} selection */
  #change(outline, selection) {
    this.show(outline, selection);
    this.#line = outline.lineAt(selection[0]);
    this.#scrollTo(this.#line);
    this.#listener.typed(outline);
    this.#listener.chose(this.#line);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const mayLeave = this.#mayLeave;
    if (event.key !== "Shift") this.#mayLeave = event.key === "Escape";
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") this.#newLine();
    else if (event.key === "Tab" && !mayLeave) this.#indent(event.shiftKey);
    else return;
    event.preventDefault();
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
    this.#type(start, end, `\n${/^\s*/.exec(before)?.[0]}${deeper}`);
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
    this.#change(new FoldedText(text, outline.folds), selection);
  }

  /** A selection takes the lines hidden within it along. @param {ClipboardEvent} event */
  #copy(event) {
    const [start, end] = this.#selection();
    if (this.#outline.folds.size === 0 || start === end) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", this.#outline.text.slice(start, end));
    if (event.type === "cut") this.#type(start, end, "");
  }

  /** Draws the margin of the rows in sight. */
  #number() {
    const [{ rows, folds }, { foldable, todos, fault }] = [this.#outline, this.#marks];
    const first = Math.floor(this.#area.scrollTop / ROW_HEIGHT);
    const inSight = rows.slice(first, first + Math.ceil(this.clientHeight / ROW_HEIGHT) + 1);
    const numbers = inSight.map((line) => {
      const fold = folds.has(line) ? "folded" : foldable.has(line) && "foldable";
      const looks = [fold, todos.has(line) && "todo", line === fault && "fault", line === this.#line && "here"];
      const className = looks.filter(Boolean).join(" ");
      return element("div", { className, onclick: () => fold && this.#listener.fold(line) }, String(line));
    });
    const column = box("", ...numbers);
    column.style.translate = `0 ${first * ROW_HEIGHT - this.#area.scrollTop}px`;
    fill(this.#margin, column);
  }
}
customElements.define("outline-editor", OutlineEditor);
