// Top-down design: an outline beside its tree and its code, which the server makes anew at each change.

import { box, button, counted, dialog, element, field, fill, toast } from "../dom.js";
import { obeyKey, stepTools } from "../parts/design-commands.js";
import { KEY, keep, load } from "../parts/design-draft.js";
import { offerExport, openOutline, saveOutline } from "../parts/design-files.js";
import { showHelp } from "../parts/design-help.js";
import { DesignHistory } from "../parts/design-history.js";
import { DesignResults } from "../parts/design-results.js";
import { DesignTree } from "../parts/design-tree.js";
import { FoldedText } from "../parts/folded-text.js";
import { OutlineEditor } from "../parts/outline-editor.js";
import { coalesced, post } from "../server.js";

/** @import {Act, Commands} from "../parts/design-commands.js" */
/** @import {Draft} from "../parts/design-draft.js" */
/** @import {Diagram} from "../parts/design-tree.js" */

/** @typedef {{line: number, column: number, text: string}} Remark */

/** A step's first and last line, and its line as typed. @typedef {[number, number, string]} Step */

/**
 * An outline with a fault may have nothing but that, or lack only its code.
 * @typedef {Diagram & {steps?: Step[], levels: number, code?: string, todos?: Remark[], fault?: Remark}} Shown
 */

/** Its folds hide nothing until the server has said where they end. @param {Draft} draft */
function outlineOf({ text, folded }) {
  return new FoldedText(text, new Map(folded.map((line) => [line, line])));
}

export class DesignView extends HTMLElement {
  #draft = load();
  #outline = outlineOf(this.#draft);
  /** Of the outline as it is, once the server has answered. @type {Step[]} */
  #steps = [];
  #line = 1;
  #history = new DesignHistory();
  /** Acts wait for each other, and for the steps that they need. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isOnTree = false;
  #leaving = new AbortController();

  /** @type {Commands} */
  #commands = {
    act: (act) => this.#act(act),
    fold: () => this.#inTurn(() => this.#fold(this.#line)),
    retype: () => this.#inTurn(() => this.#retype()),
    travel: (way) => this.#travel(way),
    save: () => saveOutline(this.#draft.name, this.#outline.text),
  };
  #editor = new OutlineEditor({
    typed: (outline) => {
      this.#history.rememberTyping(this.#state());
      return this.#change(outline);
    },
    chose: (line) => {
      this.#line = line;
      this.#tree.choose(line);
    },
    fold: (line) => this.#inTurn(() => this.#fold(line)),
  });
  #tree = new DesignTree({
    chose: (line) => this.#goTo(line),
    fold: (line) => this.#inTurn(() => this.#fold(line)),
    retype: this.#commands.retype,
    inTurn: (work) => this.#inTurn(work),
    drop: (place, to) => this.#act({ act: "move", place, to }),
  });
  #results = new DesignResults(this.#tree, {
    choseLevel: (level) => {
      this.#draft.level = level;
      return this.#change(this.#outline);
    },
    choseLanguage: (language) => {
      this.#draft.language = language;
      return this.#change(this.#outline);
    },
    hidTree: () => (this.#isOnTree = false),
  });
  #title = element("h1", { className: "grow" });
  #status = element("div", { className: "report", role: "status" });
  #file = element("input", { type: "file", hidden: true, onchange: () => this.#open() });

  connectedCallback() {
    const { signal } = this.#leaving;
    const hint = element(
      "p",
      { id: "outline-keys", className: "soft" },
      "Tab indents. Escape, then Tab, leaves the outline.",
    );
    const source = box("card side", stepTools(this.#commands), this.#editor, this.#status, hint);
    fill(this, this.#header(), box("sides", source, this.#results.card));
    this.#editor.addEventListener("focusin", () => (this.#isOnTree = false));
    this.#tree.addEventListener("focusin", () => (this.#isOnTree = true));
    this.addEventListener("keydown", (event) => this.#key(event));
    addEventListener("storage", (event) => event.key === KEY && this.#followOtherTab(), { signal });
    this.#present();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  #header() {
    return element(
      "header",
      { className: "row" },
      this.#title,
      button("New", () => this.#replace("", "untitled")),
      button("Open", () => this.#file.click()),
      button("Save", this.#commands.save),
      button("Export", () => offerExport(() => this.#draft, this.#results.languageName)),
      button("Help", showHelp),
      this.#file,
    );
  }

  /** Shows a draft that has just been loaded. */
  #present() {
    this.#results.showLanguage(this.#draft.language);
    this.#title.textContent = `Top-down design: ${this.#draft.name}`;
    this.#editor.show(this.#outline);
    return this.#inTurn(this.#refresh);
  }

  #followOtherTab() {
    this.#history.remember(this.#state());
    [this.#draft, this.#line] = [load(), 1];
    this.#outline = outlineOf(this.#draft);
    return this.#present();
  }

  /** @param {() => unknown} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done.then(() => {});
  }

  /** @param {FoldedText} outline */
  #change(outline) {
    if (outline.text !== this.#outline.text) this.#steps = [];
    this.#outline = outline;
    Object.assign(this.#draft, { text: outline.text, folded: [...outline.folds.keys()] });
    keep(this.#draft);
    this.#editor.show(outline);
    const refreshed = this.#refresh();
    this.#queue = Promise.allSettled([this.#queue, refreshed]);
    return refreshed;
  }

  #refresh = coalesced(async () => {
    const outline = this.#outline;
    /** @type {Shown} */
    const shown = await post("outline/show", { ...this.#draft, target: this.#draft.language });
    const { steps, code, fault, todos = [] } = shown;
    const isEmpty = outline.text.trim() === "";
    const todoLines = new Set(todos.map(({ line }) => line));
    if (steps || isEmpty) this.#tree.show(steps ? shown : { nodes: [], width: 0, height: 0 }, todoLines, this.#line);
    if (steps) this.#results.showLevel(this.#draft.level, shown.levels);
    this.#results.showCode(code, isEmpty);
    this.#tree.classList.toggle("stale", !steps);
    this.#report(isEmpty, shown);
    if (outline !== this.#outline) return;
    this.#steps = steps ?? [];
    const foldable = this.#steps.filter(([first, last]) => last > first);
    this.#editor.mark({
      foldable: new Set(foldable.map(([first]) => first)),
      todos: todoLines,
      fault: isEmpty ? 0 : fault?.line,
    });
    if (!steps) return;
    const folded = foldable
      .filter(([first]) => outline.folds.has(first))
      .map(([first, last]) => /** @type {const} */ ([first, last]));
    this.#outline = new FoldedText(outline.text, new Map(folded)).revealing(this.#line);
    this.#editor.show(this.#outline);
    if (this.#outline.folds.size !== outline.folds.size) this.#change(this.#outline);
  });

  /** @param {boolean} isEmpty @param {Shown} shown */
  #report(isEmpty, { fault, steps = [], todos = [] }) {
    const visit = (/** @type {Remark} */ { line, column }) => {
      this.#change(this.#outline.revealing(line));
      this.#goTo(line, column);
      this.#editor.focus();
    };
    if (isEmpty) return fill(this.#status, "No step yet.");
    if (fault) {
      const text = `Line ${fault.line}, column ${fault.column}: ${fault.text}.`;
      return fill(
        this.#status,
        button(text, () => visit(fault), { look: "fault" }),
      );
    }
    const next = () => visit(todos.find(({ line }) => line > this.#line) ?? todos[0]);
    const left =
      todos.length > 0 ? button(counted(todos.length, "to-do"), next, { look: "todo" }) : "nothing left to do";
    fill(this.#status, `${counted(steps.length, "step")}, `, left, ` in ${this.#results.languageName}`);
  }

  /** @param {number} line @param {number} [column] */
  #goTo(line, column) {
    this.#line = line;
    this.#editor.goTo(line, column);
    this.#tree.choose(line);
  }

  /** The step whose line or details hold `line`. @param {number} line */
  #stepOn(line) {
    return this.#steps.findLast(([first]) => first <= line);
  }

  /** @param {number} line */
  #fold(line) {
    const [first, last] = this.#stepOn(line) ?? [line, line];
    const folds = new Map(this.#outline.folds);
    if (!folds.delete(first)) {
      if (this.#isOnTree && this.#draft.level !== null && this.#tree.isClosed(first)) this.#draft.level += 1;
      else if (last > first) folds.set(first, last);
    }
    const changed = this.#change(new FoldedText(this.#outline.text, folds));
    this.#goTo(first);
    return changed;
  }

  /** @param {Act} act */
  #act(act) {
    return this.#inTurn(async () => {
      const old = this.#outline;
      if (old.text.trim() === "") return this.#editor.focus();
      /** @type {{text: string, line: number, origins: number[]}} */
      const { text, line, origins } = await post("outline/edit", { text: old.text, line: this.#line, ...act });
      if (old.text !== this.#outline.text) return;
      const folds = new Map();
      for (const [index, origin] of origins.entries()) {
        const last = old.folds.get(origin);
        if (last) folds.set(index + 1, index + 1 + last - origin);
      }
      if (act.place === "into" || act.act === "deeper") this.#draft.level = null;
      this.#history.remember(this.#state());
      const changed = this.#change(new FoldedText(text, folds));
      this.#goTo(line);
      (this.#isOnTree ? this.#tree : this.#editor).focus();
      await changed;
      if (act.act !== "add" || text !== this.#outline.text) return;
      if (this.#isOnTree) this.#retype();
      else this.#editor.offer(line, this.#stepOn(line)?.[2] ?? "");
    });
  }

  #retype() {
    const step = this.#stepOn(this.#line);
    if (!step) return;
    const input = element("input", { value: step[2] });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      return this.#act({ act: "retype", typed: input.value }).then(() => made.close());
    };
    const done = element("button", { className: "primary" }, "Done");
    const made = dialog(
      "Rename the step",
      element("form", { className: "stack", onsubmit }, field("Step", input), done),
    );
    input.focus();
    input.select();
  }

  #state() {
    return { outline: this.#outline, line: this.#line };
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const state = this.#history.travel(way, this.#state());
    if (!state) return;
    const changed = this.#change(state.outline);
    this.#goTo(state.line);
    return changed;
  }

  /** @param {string} text @param {string} name */
  #replace(text, name) {
    const old = { text: this.#draft.text, name: this.#draft.name };
    if (old.text.trim())
      toast("The outline was replaced.", { label: "Undo", act: () => this.#replace(old.text, old.name) });
    this.#history.remember(this.#state());
    Object.assign(this.#draft, { name, level: null });
    this.#title.textContent = `Top-down design: ${name}`;
    const changed = this.#change(new FoldedText(text, new Map()));
    this.#goTo(1);
    return changed;
  }

  async #open() {
    const [file] = this.#file.files ?? [];
    this.#file.value = "";
    const opened = file && (await openOutline(file));
    if (opened) await this.#replace(opened.text, opened.name);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isInTree = event.target === this.#tree;
    if (isInTree || event.target instanceof HTMLTextAreaElement) obeyKey(event, isInTree, this.#commands);
  }
}
customElements.define("design-view", DesignView);
