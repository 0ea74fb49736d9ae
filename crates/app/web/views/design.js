// Top-down design: an outline beside its tree and its code, which the server makes anew at each change.

import { box, button, dialog, element, field, fill, sentence, toast } from "../dom.js";
import { obeyKey, stepTools } from "../parts/design-commands.js";
import { Debugger } from "../parts/design-debugger.js";
import { openDesignDocument } from "../parts/design-document.js";
import { offerExamples, offerExport, openOutline, saveOutline } from "../parts/design-files.js";
import { showHelp } from "../parts/design-help.js";
import { DesignReport } from "../parts/design-report.js";
import { DesignResults } from "../parts/design-results.js";
import { DesignTree, NO_DIAGRAM } from "../parts/design-tree.js";
import { documentBar } from "../parts/document-bar.js";
import { FoldedText, shared } from "../parts/folded-text.js";
import { copyLink } from "../parts/links.js";
import { OutlineEditor } from "../parts/outline-editor.js";
import { onLibraryChange } from "../saving/pulse.js";
import { coalesced, post } from "../server.js";

/** @import {Act, Commands} from "../parts/design-commands.js" */
/** @import {DesignDocument} from "../parts/design-document.js" */
/** @import {Remark} from "../parts/design-report.js" */
/** @import {Diagram} from "../parts/design-tree.js" */

/** A step's first and last line, and its line as typed. @typedef {[number, number, string]} Step */

/**
 * An outline with a fault may have nothing but that, or lack only its code.
 * @typedef {Diagram & {steps?: Step[], levels: number, code?: string, origins?: number[], todos?: Remark[], fault?: Remark}} Shown
 */

/** @param {string} id */
export async function openDesign(id) {
  const design = await openDesignDocument(id);
  return typeof design === "string" ? design : new DesignView(design);
}

class DesignView extends HTMLElement {
  #design;
  #debugger;
  #results;
  /** Of the outline as the server last saw it. @type {Step[]} */
  #steps = [];
  /** The chosen line, or 0 for a made-up root. */
  #line = 1;
  #isOnTree = false;
  /** An undo or a redo of this tab is on its way. */
  #isTravelling = false;
  /** The request that the tree and the code answer. */
  #drawn = "";
  /** Settles once they are up to date. @type {Promise<unknown>} */
  #fresh = Promise.resolve();
  /** Acts wait for each other. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #leaving = new AbortController();

  /** @type {Commands} */
  #commands = {
    act: (act) => this.#inTurn(() => this.#act(act)),
    fold: () => this.#inTurn(() => this.#fold(this.#line)),
    retype: () => this.#inTurn(() => this.#retype()),
    save: () => saveOutline(this.#design),
  };
  #editor = new OutlineEditor({
    typed: (outline, by) => this.#design.write(outline, { by }),
    composed: () => this.#follow(),
    travel: (way) => this.#design.opened.travel(way),
    chose: (line) => this.#choose(line),
    fold: (line) => this.#inTurn(() => this.#fold(line)),
    toggleBreakpoint: (line) => this.#inTurn(() => this.#toggleBreakpoint(line)),
  });
  #tree = new DesignTree("Tree of the design", {
    chose: (line) => {
      this.#line = line;
      this.#editor.goTo(line);
    },
    fold: (line) => this.#inTurn(() => this.#fold(line)),
    open: this.#commands.retype,
    inTurn: (work) => this.#inTurn(work),
    drop: (place, to, toTest) => this.#commands.act({ act: "move", place, to, toTest }),
  });
  #report = new DesignReport((remarks) => this.#visit(remarks.find(({ line }) => line > this.#line) ?? remarks[0]));
  #file = element("input", { type: "file", hidden: true, onchange: () => this.#open() });

  /** @param {DesignDocument} design */
  constructor(design) {
    super();
    this.#design = design;
    this.#debugger = new Debugger(design, {
      light: ({ line, exactLine, hasFailed, badges }) => {
        this.#editor.mark({ lit: exactLine, hasFailed });
        this.#tree.classList.toggle("failed", hasFailed);
        this.#tree.light(line, badges, true);
        this.#results.light(line);
      },
      visit: (fault) => this.#visit(fault),
      toggleBreakpoint: () => this.#inTurn(() => this.#toggleBreakpoint(this.#line)),
    });
    this.#results = new DesignResults(this.#tree, this.#debugger.calls, {
      choseLevel: (level) => {
        design.opened.setView({ level });
        return this.#inTurn(() => this.#chooseWhatIsSeen());
      },
      choseLanguage: (language) => design.opened.setView({ language }),
      hidTree: () => (this.#isOnTree = false),
      showedCalls: () => this.#debugger.run.refreshCalls(),
    });
  }

  connectedCallback() {
    const hint = element(
      "p",
      { id: "outline-keys", className: "soft" },
      "Tab indents. Escape, then Tab, leaves the outline.",
    );
    const source = box("card side", stepTools(this.#commands), this.#editor, this.#report.element, hint);
    const { bar, inspector } = this.#debugger;
    const outcome = box("outcome", this.#results.card, inspector.card);
    fill(this, this.#header(), bar.element, box("sides", source, outcome));
    addEventListener("keydown", (event) => bar.obeyKey(event), { signal: this.#leaving.signal });
    this.#editor.addEventListener("focusin", () => {
      this.#isOnTree = false;
      this.#choose(this.#editor.line);
    });
    this.#tree.addEventListener("focusin", () => {
      this.#isOnTree = true;
      this.#inTurn(() => this.#chooseWhatIsSeen());
    });
    this.addEventListener("keydown", (event) => this.#key(event));
    this.#design.opened.onChange(() => this.#follow());
    onLibraryChange(() => this.#drawn || this.#refresh(), this.#leaving.signal);
    this.#editor.show(this.#design.outline);
    this.#editor.goToOffset(0);
    this.#follow();
  }

  disconnectedCallback() {
    this.#leaving.abort();
    this.#debugger.run.stop();
  }

  #header() {
    const design = this.#design;
    const fresh = () => ({ content: { text: "" }, view: { language: design.language } });
    const others = () => button("Open an outline or a GraphML file", () => this.#file.click());
    return element(
      "header",
      { className: "row" },
      element("h1", {}, "Design"),
      documentBar(design.opened, this.#leaving.signal, { fresh, others }),
      button("Examples", () => offerExamples(design)),
      button("Save", this.#commands.save),
      button("Export", () => offerExport(design, this.#results.languageName)),
      button("Copy link", () => copyLink(design.opened.address, "It carries the whole outline and its title.")),
      button("Help", showHelp),
      this.#file,
    );
  }

  /** Shows the document as it now is, whoever changed it. */
  #follow() {
    const design = this.#design;
    const old = design.outline;
    const isTravelling = design.opened.unsaved.some((change) => change.do !== "set");
    if (!this.#editor.isComposing) design.catchUp();
    this.#editor.show(design.outline);
    const { text } = design.outline;
    const hasTravelled = text !== old.text && (isTravelling || this.#isTravelling);
    this.#isTravelling = isTravelling;
    if (hasTravelled) {
      this.#editor.goToOffset(text.length - shared(old.text, text).tail);
      // The folds and breakpoints have moved with their lines.
      design.write(design.outline);
    }
    if (text !== old.text) this.#line = this.#editor.line;
    this.#results.showLanguage(design.language);
    this.#debugger.show();
    this.#refresh();
  }

  /** Runs `work` after earlier acts, on a tree that is up to date. @param {() => unknown} work */
  async #inTurn(work) {
    const done = this.#queue.then(() => this.#fresh).then(work);
    this.#queue = done.catch(() => {});
    await done;
  }

  #refresh() {
    // Not the results, which would pile up.
    this.#fresh = Promise.all([this.#fresh, this.#load()]).then(() => {});
  }

  #load = coalesced(async () => {
    const { request } = this.#design;
    if (this.#drawn === JSON.stringify(request)) return;
    /** @type {Shown | Error} */
    const shown = await post("outline/show", request).catch((error) => error);
    this.#drawn = shown instanceof Error ? "" : JSON.stringify(request);
    if (shown instanceof Error) return this.#showNothing(sentence(shown.message), true);
    if (request.text.trim() === "") return this.#showNothing("No step yet.", false);
    this.#draw(shown);
    if (shown.steps && request.text === this.#design.outline.text) this.#settleFolds();
  });

  /** @param {string} excuse @param {boolean} keepsTree */
  #showNothing(excuse, keepsTree) {
    this.#steps = [];
    if (!keepsTree) this.#tree.show(NO_DIAGRAM, new Set(), 0);
    this.#tree.classList.toggle("stale", keepsTree);
    this.#results.showCode({}, excuse);
    this.#report.say(excuse);
    this.#editor.mark({ foldable: undefined, todos: undefined, fault: undefined });
  }

  /** @param {Shown} shown */
  #draw(shown) {
    const { steps, fault } = shown;
    const todos = new Set(shown.todos?.map(({ line }) => line));
    this.#steps = steps ?? [];
    if (steps) {
      this.#tree.show(shown, todos, this.#stepOn(this.#line)?.[0] ?? 0);
      this.#results.showLevel(this.#design.request.level, shown.levels);
    }
    this.#tree.classList.toggle("stale", !steps);
    this.#results.showCode(shown, `There is no code until line ${fault?.line} is mended.`);
    this.#report.show(shown, this.#results.languageName);
    const foldable = new Set(this.#steps.filter(([first, last]) => last > first).map(([first]) => first));
    this.#editor.mark({ foldable, todos, fault: fault?.line });
  }

  /** Makes each fold hide just its step, and none the caret. */
  #settleFolds() {
    const design = this.#design;
    if (this.#editor.isComposing) return;
    const folded = this.#steps.filter(([first, last]) => last > first && design.outline.folds.has(first));
    const folds = new Map(folded.map(([first, last]) => [first, last]));
    design.outline = design.outline.withFolds(folds).revealing(this.#line);
    this.#editor.show(design.outline);
    this.#refresh();
  }

  /** The step whose line or details hold `line`. @param {number} line */
  #stepOn(line) {
    return this.#steps.findLast(([first]) => first <= line);
  }

  /** @param {number} line */
  #choose(line) {
    this.#line = line;
    this.#tree.choose(this.#stepOn(line)?.[0] ?? 0);
  }

  /** @param {number} line @param {number} [column] */
  #goTo(line, column) {
    this.#editor.goTo(line, column);
    this.#choose(line);
  }

  /** Moves the choice from a step that the tree hides to the node that hides it. */
  #chooseWhatIsSeen() {
    const step = this.#stepOn(this.#line);
    if (step && this.#tree.line < step[0]) this.#goTo(this.#tree.line);
  }

  /** @param {{line: number, column?: number}} place */
  #visit({ line, column }) {
    const { outline } = this.#design;
    if (outline.revealing(line) !== outline) this.#design.write(outline.revealing(line));
    this.#goTo(line, column);
    this.#editor.focus();
  }

  /** @param {number} line */
  #fold(line) {
    const { outline, view } = this.#design;
    const [first, last] = outline.folds.has(line) ? [line, line] : (this.#stepOn(line) ?? [line, line]);
    const folds = new Map(outline.folds);
    let level = view.level ?? null;
    if (!folds.delete(first)) {
      if (this.#isOnTree && level !== null && this.#tree.isClosed(first)) level += 1;
      else if (last > first) folds.set(first, last);
    }
    this.#design.write(outline.withFolds(folds), { view: { level } });
    this.#goTo(first);
  }

  /** A step has one breakpoint, on its own line. @param {number} line */
  #toggleBreakpoint(line) {
    const { text, folds, breakpoints } = this.#design.outline;
    const stepOf = (/** @type {number} */ held) => this.#stepOn(held)?.[0] ?? held;
    const lines = new Set([...breakpoints].map(stepOf));
    if (!lines.delete(stepOf(line)) && line > 0) lines.add(stepOf(line));
    this.#design.write(new FoldedText(text, folds, lines));
  }

  /** @param {Act} act */
  async #act(act) {
    const design = this.#design;
    const old = design.outline.text;
    if (old.trim() === "") return this.#editor.focus();
    const onTest = this.#isOnTree && this.#tree.isOnTest;
    /** @type {{text: string, line: number, origins: number[]}} */
    const { text, line, origins } = await post("outline/edit", { text: old, line: this.#line, onTest, ...act });
    if (old !== design.outline.text) return;
    const places = new Map(origins.map((origin, index) => [origin, index + 1]));
    const outline = design.outline.moving(text, (origin) => places.get(origin) ?? 0);
    const goesDeeper = act.place === "into" || act.act === "deeper";
    const isRemoval = act.act === "remove";
    design.write(isRemoval ? outline : outline.revealing(line), { view: goesDeeper ? { level: null } : {} });
    this.#goTo(isRemoval ? outline.rows[outline.rowOf(line)] : line);
    (this.#isOnTree ? this.#tree : this.#editor).focus();
    await this.#fresh;
    if (text !== design.outline.text) return;
    if (isRemoval || this.#isOnTree) this.#chooseWhatIsSeen();
    if (act.act !== "add") return;
    if (this.#isOnTree) this.#retype();
    else this.#editor.offer(line, this.#stepOn(line)?.[2] ?? "");
  }

  #retype() {
    const step = this.#stepOn(this.#line);
    if (!step) return toast("Choose a step to rename.");
    const input = element("input", { value: step[2] });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      await this.#commands.act({ act: "retype", typed: input.value });
      made.close();
    };
    const done = element("button", { className: "primary" }, "Done");
    const made = dialog(
      "Rename the step",
      element("form", { className: "stack", onsubmit }, field("Step", input), done),
    );
    input.focus();
    input.select();
  }

  #open() {
    const [file] = this.#file.files ?? [];
    this.#file.value = "";
    return file && openOutline(file);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isInTree = event.target === this.#tree;
    if (isInTree || event.target instanceof HTMLTextAreaElement) obeyKey(event, isInTree, this.#commands);
  }
}
customElements.define("design-view", DesignView);
