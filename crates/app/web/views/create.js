// Setting a puzzle: givens and rules go into a draft, and every change is judged at once.

import { box, button, element, fill, menu } from "../dom.js";
import { documentBar } from "../parts/document-bar.js";
import { Draft, placeNamed, RULE, readReleased } from "../parts/draft.js";
import { Analysis } from "../parts/draft-analysis.js";
import { Pen } from "../parts/draft-pen.js";
import { RuleList } from "../parts/draft-rules.js";
import { choosePaste, keep, paste, share } from "../parts/draft-sharing.js";
import { waysIn } from "../parts/draft-strokes.js";
import { Toolbox } from "../parts/draft-toolbox.js";
import { isAmbiguous, verdict } from "../parts/draft-verdict.js";
import { isElsewhere } from "../parts/grid.js";
import { figure, layer, viewport } from "../parts/rule-painter.js";
import { SudokuBoard } from "../parts/sudoku-board.js";
import { adopt, openDocument } from "../saving/opening.js";
import { get } from "../server.js";

/** @import {Place} from "../parts/draft.js" */
/** @import {Picture} from "../parts/sudoku-board.js" */

/** @param {string} id */
export async function openCreate(id) {
  if (!id) await adopt("draft", "draft", readReleased);
  const opened = await openDocument("draft", id, () => ({ content: { size: 9 } }));
  return typeof opened === "string" ? opened : new CreateView(new Draft(opened, await get("drafts/tools")));
}

/** A menu or a switch keeps the focus after it is used, but has no use for a paste. @param {EventTarget | null} target */
function takesText(target) {
  return target instanceof Element && target.closest("input:not([type=checkbox]), textarea, dialog") !== null;
}

class CreateView extends HTMLElement {
  #leaving = new AbortController();
  #board = new SudokuBoard("Your puzzle", true).allowSeveral();
  #size = menu("Size", [], () => this.draft.opened.set({ size: Number(this.#size.value) }));
  #verdict = element("div", { role: "status" });
  #save = button("Save to the library", () => keep(this.draft), { look: "primary" });
  #candidates = element("input", {
    type: "checkbox",
    onchange: () => this.draft.opened.setView({ candidates: this.#candidates.checked }),
  });

  /** @param {Draft} draft */
  constructor(draft) {
    super();
    this.draft = draft;
    this.analysis = new Analysis(draft, this.#leaving.signal, () => this.#draw());
    this.pen = new Pen(draft, this.#board, this.analysis, () => this.#draw());
    this.toolbox = new Toolbox(this.pen);
    this.rules = new RuleList(this.pen);
  }

  connectedCallback() {
    const { signal } = this.#leaving;
    const { draft } = this;
    const header = element(
      "header",
      { className: "row" },
      element("h1", {}, "Create"),
      documentBar(draft.opened, signal, { fresh: () => ({ content: { size: draft.size } }) }),
      this.#size,
    );
    const actions = box(
      "row switches",
      element("label", { className: "grow" }, this.#candidates, element("span", {}, "Show candidates")),
      button("Share", () => share(draft, this.analysis)),
      button("Paste", () => choosePaste(draft)),
    );
    const panel = box("stack", this.toolbox, this.#verdict, this.#save, actions, this.rules);
    fill(this, box("split", header, box("stage", this.#board), panel));
    addEventListener("keydown", (event) => this.#key(event), { signal });
    document.addEventListener(
      "paste",
      (event) => takesText(event.target) || paste(draft, event.clipboardData?.getData("text") ?? ""),
      { signal },
    );
    const refresh = () => {
      this.analysis.refresh();
      this.#draw();
    };
    draft.opened.onChange(refresh);
    refresh();
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!isElsewhere(event) && !event.defaultPrevented && this.pen.hear(event)) event.preventDefault();
  }

  #draw() {
    const { draft, analysis } = this;
    const { size } = draft;
    const offered = draft.catalogue.shapes;
    const blank = [...offered, ...draft.catalogue.otherShapes].find((it) => it.size === size);
    const shape = analysis.picture?.shape ?? blank ?? offered[0];
    if (this.#size.value !== String(size)) {
      const sizes = [...new Set([...offered.map((it) => it.size), size])].sort((a, b) => a - b);
      fill(this.#size, ...sizes.map((side) => element("option", { value: String(side) }, `${side}×${side}`)));
      this.#size.value = String(size);
    }
    this.#candidates.checked = draft.opened.view.candidates !== false;
    this.#drawBoard(shape);
    this.toolbox.draw(shape);
    this.rules.draw();
    // A screen reader would say the same verdict again.
    const told = verdict(draft, analysis);
    if (!told.isEqualNode(this.#verdict.firstChild)) fill(this.#verdict, told);
    this.#save.disabled = analysis.findings?.verdict !== "unique";
  }

  /** @param {import("../types.js").Shape} shape */
  #drawBoard(shape) {
    const { picture, findings } = this.analysis;
    const { tool, current, original } = this.pen;
    const { givens } = this.draft;
    const entries = (/** @type {string[] | null | undefined} */ fields) =>
      picture?.entries.filter(({ field }) => fields?.includes(field)) ?? [];
    const places = (/** @type {string[] | null | undefined} */ fields) =>
      entries(fields).flatMap(({ place }) => place ?? []);
    const unmade = entries(current).filter(({ problem }) => problem);
    // Until the core has heard of a rule there is no drawing of it.
    const isUnheard = (/** @type {string} */ field) => !findings && !picture?.entries.some((it) => it.field === field);
    const isWaiting = this.draft.opened.unsaved.length > 0;
    const unheard = isWaiting ? this.draft.cellsOf(this.draft.fields(RULE).filter(isUnheard)) : [];
    const isBlank = !givens.some(Boolean) && !picture?.rules;
    const notes = this.#candidates.checked && !isBlank ? (findings?.candidates ?? []) : [];
    const settled = (/** @type {number} */ cell) =>
      findings?.hasAllCandidates && notes[cell] && !isAmbiguous(notes[cell]) ? Math.log2(notes[cell]) + 1 : 0;
    const room = tool?.form === "outside" || tool?.form === "diagonal" ? 1 : 0;
    /** @type {Picture} */
    const puzzle = {
      shape,
      rules: picture?.rules,
      room,
      givens,
      digits: givens.map((given, cell) => given || settled(cell)),
      notes,
      litRules: places(current),
      brokenRules: places(findings?.blamedRules),
      flags: {
        clash: [...(picture?.clashes ?? []), ...(findings?.blamedCells ?? [])],
        spare: findings?.spareGivens ?? [],
        held: [...original, ...unheard, ...unmade.flatMap(({ cells }) => cells)],
      },
    };
    this.#board.show(tool?.form === "regions" ? { ...puzzle, ...this.#regionNumbers() } : puzzle);
    this.#board.querySelector(".slots")?.remove();
    if (room) this.#board.append(this.#slots(shape.size));
  }

  /** While regions are drawn, their numbers stand in the place of the digits. @returns {Partial<Picture>} */
  #regionNumbers() {
    const homes = this.analysis.picture?.homes;
    if (!homes) return {};
    return { givens: [], digits: homes.map((_, cell) => this.draft.regionOf(cell, homes) + 1), flags: {} };
  }

  /** A dot on each place outside the grid that the tool can use, and a ring on that of each clue that waits for its value. @param {number} size */
  #slots(size) {
    const { tool } = this.pen;
    const margins = (this.analysis.picture?.rules?.margins ?? [0, 0, 0, 0]).map((margin) => Math.max(margin, 1));
    const slots = layer("slots", viewport(size, margins));
    const circle = (/** @type {Place} */ [row, column], /** @type {string} */ look, /** @type {number} */ r) =>
      slots.append(figure("circle", { class: look, cx: column - 0.5, cy: row - 0.5, r }));
    const taken = [...this.draft.sketches.values()].filter(({ value }) => value).map(({ cells }) => cells?.[0]);
    for (let row = 0; row <= size + 1; row++) {
      for (let column = 0; column <= size + 1; column++) {
        const isFree =
          tool && waysIn(tool.form, [row, column], size).length > 0 && !taken.includes(`r${row}c${column}`);
        if (isFree) circle([row, column], "free", 0.06);
      }
    }
    for (const { kind, cells, value } of this.draft.sketches.values()) {
      const place = cells && placeNamed(cells[0]);
      const form = this.draft.tools.get(kind)?.form;
      if (place && form && !value && waysIn(form, place, size).length > 0) circle(place, "held", 0.46);
    }
    return slots;
  }
}
customElements.define("create-view", CreateView);
