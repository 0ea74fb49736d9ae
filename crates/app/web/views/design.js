// Top-down design: an outline beside its tree and its code, which the server makes anew at each change.

import { box, button, counted, dialog, element, field, fill, iconButton, menu, sentence, toast } from "../dom.js";
import { KEY, keep, load } from "../parts/design-draft.js";
import { showHelp } from "../parts/design-help.js";
import { DesignTree } from "../parts/design-tree.js";
import { FoldedText } from "../parts/folded-text.js";
import { OutlineEditor } from "../parts/outline-editor.js";
import { coalesced, download, post, saveFile, upload } from "../server.js";

/** @import {Draft} from "../parts/design-draft.js" */
/** @import {Diagram} from "../parts/design-tree.js" */

/** @typedef {{line: number, column: number, text: string}} Remark */

/** A step's first and last line, and its line as typed. @typedef {[number, number, string]} Step */

/**
 * An outline with a fault may have nothing but that, or lack only its code.
 * @typedef {Diagram & {steps?: Step[], levels: number, code?: string, todos?: Remark[], fault?: Remark}} Shown
 */

/** @typedef {{act: string, place?: string, to?: number, typed?: string}} Act */

/** Typing without a pause of this many milliseconds is undone as one. */
const PAUSE = 700;
const MOST_UNDONE = 200;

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
  /** @type {Record<"undo" | "redo", {outline: FoldedText, line: number}[]>} */
  #history = { undo: [], redo: [] };
  #lastTyped = 0;
  /** Acts wait for each other, and for the steps that they need. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isOnTree = false;
  #leaving = new AbortController();

  #editor = new OutlineEditor({
    typed: (outline) => {
      if (Date.now() - this.#lastTyped > PAUSE) this.#remember();
      this.#lastTyped = Date.now();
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
    retype: () => this.#inTurn(() => this.#retype()),
    inTurn: (work) => this.#inTurn(work),
    drop: (place, to) => this.#act({ act: "move", place, to }),
  });
  #title = element("h1", { className: "grow" });
  #status = element("div", { className: "report", role: "status" });
  #code = element("pre", { className: "code", tabIndex: 0, role: "region", "aria-label": "Generated code" });
  #level = element("input", {
    type: "range",
    min: "0",
    "aria-label": "Level of refinement",
    oninput: () => this.#slide(),
  });
  #levelText = element("span", { className: "soft level" });
  #language = menu(
    "Language",
    [
      ["rust", "Rust"],
      ["cpp", "C++"],
      ["python", "Python"],
    ],
    () => {
      this.#draft.language = this.#language.value;
      return this.#change(this.#outline);
    },
  );
  #file = element("input", { type: "file", hidden: true, onchange: () => this.#open() });

  connectedCallback() {
    const { signal } = this.#leaving;
    const hint = element(
      "p",
      { id: "outline-keys", className: "soft" },
      "Tab indents. Escape, then Tab, leaves the outline.",
    );
    const sides = box("sides", box("card side", this.#stepTools(), this.#editor, this.#status, hint), this.#results());
    fill(this, this.#header(), sides);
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
      button("Save", () => this.#save()),
      button("Export", () => this.#export()),
      button("Help", showHelp),
      this.#file,
    );
  }

  #stepTools() {
    const act = (/** @type {string} */ name) => () => this.#act({ act: name });
    return element(
      "div",
      { className: "row steps", role: "group", "aria-label": "The chosen step" },
      button("Add", () => this.#act({ act: "add", place: "after" }), { look: "quiet", icon: "plus" }),
      button("Refine", () => this.#act({ act: "add", place: "into" }), { look: "quiet", icon: "tree" }),
      iconButton("Move earlier", "up", act("earlier")),
      iconButton("Move later", "down", act("later")),
      iconButton("Move out of its parent", "outdent", act("shallower")),
      iconButton("Move into the step before", "indent", act("deeper")),
      iconButton("Fold or unfold", "fold", () => this.#inTurn(() => this.#fold(this.#line))),
      iconButton("Rename", "pencil", () => this.#inTurn(() => this.#retype())),
      iconButton("Remove", "trash", act("remove")),
      iconButton("Undo", "undo", () => this.#travel("undo")),
      iconButton("Redo", "redo", () => this.#travel("redo")),
    );
  }

  #results() {
    const treeTools = box(
      "row grow depth",
      this.#level,
      this.#levelText,
      iconButton("Zoom out", "minus", () => this.#tree.zoom(1 / 1.25)),
      iconButton("Zoom in", "plus", () => this.#tree.zoom(1.25)),
      iconButton("Fit the tree", "fit", () => this.#tree.fit()),
    );
    const copy = () => navigator.clipboard.writeText(this.#code.textContent ?? "").then(() => toast("Copied."));
    const codeTools = box("row grow depth", this.#language, button("Copy", copy));
    const turn = (/** @type {boolean} */ toCode) => {
      [tabs[0].ariaPressed, tabs[1].ariaPressed] = [String(!toCode), String(toCode)];
      [treeTools.hidden, this.#tree.hidden, codeTools.hidden, this.#code.hidden] = [toCode, toCode, !toCode, !toCode];
      this.#isOnTree &&= !toCode;
    };
    const tabs = [button("Tree", () => turn(false)), button("Code", () => turn(true))];
    turn(false);
    return box("card side", box("row", ...tabs, treeTools, codeTools), this.#tree, this.#code);
  }

  /** Shows a draft that has just been loaded. */
  #present() {
    this.#language.value = this.#draft.language;
    this.#title.textContent = `Top-down design: ${this.#draft.name}`;
    this.#editor.show(this.#outline);
    return this.#inTurn(this.#refresh);
  }

  #followOtherTab() {
    this.#remember();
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
    if (steps) this.#showLevel(shown.levels);
    if (code || isEmpty) this.#code.textContent = code ?? "";
    this.#tree.classList.toggle("stale", !steps);
    this.#code.classList.toggle("stale", !code);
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
    fill(this.#status, `${counted(steps.length, "step")}, `, left, ` in ${this.#language.selectedOptions[0]?.text}`);
  }

  /** @param {number} levels */
  #showLevel(levels) {
    const level = Math.min(this.#draft.level ?? levels, levels);
    Object.assign(this.#level, { max: String(levels), value: String(level) });
    this.#levelText.textContent = `Level ${level} of ${levels}`;
  }

  #slide() {
    this.#draft.level = this.#level.value === this.#level.max ? null : this.#level.valueAsNumber;
    return this.#change(this.#outline);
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
      this.#remember();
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

  #remember() {
    const undo = [...this.#history.undo.slice(1 - MOST_UNDONE), { outline: this.#outline, line: this.#line }];
    [this.#history, this.#lastTyped] = [{ undo, redo: [] }, 0];
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    const state = this.#history[way].pop();
    if (!state) return;
    this.#history[way === "undo" ? "redo" : "undo"].push({ outline: this.#outline, line: this.#line });
    this.#lastTyped = 0;
    const changed = this.#change(state.outline);
    this.#goTo(state.line);
    return changed;
  }

  /** @param {string} text @param {string} name */
  #replace(text, name) {
    const old = { text: this.#draft.text, name: this.#draft.name };
    if (old.text.trim())
      toast("The outline was replaced.", { label: "Undo", act: () => this.#replace(old.text, old.name) });
    this.#remember();
    Object.assign(this.#draft, { name, level: null });
    this.#title.textContent = `Top-down design: ${name}`;
    const changed = this.#change(new FoldedText(text, new Map()));
    this.#goTo(1);
    return changed;
  }

  async #open() {
    const [file] = this.#file.files ?? [];
    this.#file.value = "";
    if (!file) return;
    /** @type {string | undefined} */
    const text = await upload("outline/open", file).catch((error) => {
      dialog(`${file.name} cannot be opened`, element("p", { className: "cause" }, sentence(error.message)));
    });
    if (text !== undefined) await this.#replace(text, file.name.replace(/(?<=.)\.[^.]*$/, ""));
  }

  #export() {
    const choices = [
      ["SVG picture", "svg"],
      ["GraphML for yEd", "graphml"],
      ["DOT for Graphviz", "dot"],
      [`${this.#language.selectedOptions[0]?.text} code`, this.#draft.language],
    ];
    const save = (/** @type {string} */ target) => {
      made.close();
      return download("outline/export", { ...this.#draft, target }, this.#draft.name);
    };
    const made = dialog("Export", ...choices.map(([label, target]) => button(label, () => save(target))));
  }

  #save() {
    saveFile(`${this.#draft.name}.outline`, new Blob([this.#outline.text]));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isInTree = event.target === this.#tree;
    if (!isInTree && !(event.target instanceof HTMLTextAreaElement)) return;
    const act =
      (/** @type {string} */ name, /** @type {string} */ place = "") =>
      () =>
        this.#act({ act: name, place });
    const fold = () => this.#inTurn(() => this.#fold(this.#line));
    const retype = () => this.#inTurn(() => this.#retype());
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
      "ctrl+z": () => this.#travel(event.shiftKey ? "redo" : "undo"),
      "ctrl+y": () => this.#travel("redo"),
      "ctrl+s": () => this.#save(),
      "ctrl+.": fold,
    };
    const held = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.altKey ? "alt+" : ""}`;
    const work = keys[held + event.key.toLowerCase()];
    if (!work) return;
    event.preventDefault();
    work();
  }
}
customElements.define("design-view", DesignView);
