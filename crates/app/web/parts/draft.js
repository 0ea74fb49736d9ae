// A draft's fields, as the page reads and sets them. The core's `create/draft.rs` states the format.

/** @import {FieldDocument} from "../saving/document.js" */
/** @import {Start} from "../saving/opening.js" */
/** @import {Fields} from "../saving/outbox.js" */
/** @import {Rules, Shape} from "../types.js" */

/**
 * @typedef {"area" | "path" | "loop" | "pair" | "cell" | "corner" | "copy" | "outside" | "diagonal" | "switch" | "regions"} Form
 * @typedef {{kind: string, name: string, help: string, form: Form, value: string | null, takesDigits: boolean}} Tool
 *   `value` is what the tool's value is called, if it takes one.
 * @typedef {{shapes: Shape[], otherShapes: Shape[], groups: {name: string, tools: Tool[]}[]}} Catalogue
 * @typedef {{kind: string, order?: number, cells?: string[], copy?: string[], value?: string, iss?: string}} Sketch
 * @typedef {[row: number, column: number]} Place From 1. It may lie outside the grid.
 */

/**
 * What the core makes of a sketch.
 * @typedef {object} Entry
 * @property {string} field
 * @property {string} name
 * @property {number | null} place Its place in the picture's `rules.names`.
 * @property {number[]} cells
 * @property {number | null} usual What an empty value stands for.
 * @property {string | null} statement
 * @property {string | null} problem Why it is left out of the puzzle.
 */

/**
 * @typedef {object} DraftPicture
 * @property {Shape} shape
 * @property {Rules | null} rules
 * @property {Entry[]} entries
 * @property {number[]} homes Each cell's region before any is moved.
 * @property {number[]} clashes
 * @property {string | null} problem Why the draft is no puzzle yet.
 */

export const RULE = "rule.";

/** @param {number} cell @param {number} size @returns {Place} */
export function placeOf(cell, size) {
  return [Math.floor(cell / size) + 1, (cell % size) + 1];
}

/** @param {Place} place */
export function nameOfPlace([row, column]) {
  return `r${row}c${column}`;
}

/** @param {string} name @returns {Place} */
export function placeNamed(name) {
  const [, row, column] = name.split(/[rc]/).map(Number);
  return [row, column];
}

/** @param {number} cell @param {number} size */
function givenField(cell, size) {
  return `given.${nameOfPlace(placeOf(cell, size))}`;
}

/** The draft that earlier releases kept in the browser, unless it is blank. @param {string} kept @returns {Start | undefined} */
export function readReleased(kept) {
  try {
    /** @type {{shape: Shape, digits: number[]}} */
    const { shape, digits } = JSON.parse(kept);
    const givens = digits.flatMap((digit, cell) => (digit ? [[givenField(cell, shape.size), digit]] : []));
    const boxes = `${shape.boxRows}x${shape.boxColumns}`;
    return givens.length > 0 ? { content: { size: shape.size, boxes, ...Object.fromEntries(givens) } } : undefined;
  } catch {
    return undefined;
  }
}

export class Draft {
  /** @param {FieldDocument<Fields>} opened @param {Catalogue} catalogue */
  constructor(opened, catalogue) {
    this.opened = opened;
    this.catalogue = catalogue;
    this.tools = new Map(catalogue.groups.flatMap(({ tools }) => tools.map((tool) => [tool.kind, tool])));
  }

  get size() {
    return Number(this.opened.content.size ?? 9);
  }

  get title() {
    return String(this.opened.content.name ?? "");
  }

  /** The fields whose names start so. @param {string} start */
  fields(start) {
    return Object.keys(this.opened.content).filter((field) => field.startsWith(start));
  }

  /** Each cell's digit, or 0. */
  get givens() {
    const { content } = this.opened;
    const { size } = this;
    const digits = Array.from({ length: size * size }, (_, cell) => Number(content[givenField(cell, size)] ?? 0));
    return digits.map((digit) => (digit <= size ? digit : 0));
  }

  /** @param {number[]} cells @param {number} digit 0 erases. */
  write(cells, digit) {
    this.opened.set(Object.fromEntries(cells.map((cell) => [givenField(cell, this.size), digit || null])));
  }

  /** By field, in their order. @returns {Map<string, Sketch>} */
  get sketches() {
    const all = Object.entries(this.opened.content).filter(([field]) => field.startsWith(RULE));
    const sketches = /** @type {[string, Sketch][]} */ (all);
    return new Map(sketches.sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0)));
  }

  /** The cells of the grid on which some rules were drawn. @param {string[]} fields */
  cellsOf(fields) {
    const { sketches, size } = this;
    const names = new Set(fields.flatMap((field) => sketches.get(field)?.cells ?? []));
    return [...Array(size * size).keys()].filter((cell) => names.has(nameOfPlace(placeOf(cell, size))));
  }

  /** Adds rules and takes others out, as one step. Returns the new fields. @param {Sketch[]} sketches @param {string[]} [replaced] */
  add(sketches, replaced = []) {
    const last = [...this.sketches.values()].at(-1)?.order ?? 0;
    // Two tabs that turn one switch on must set one field.
    const field = (/** @type {Sketch} */ sketch) =>
      RULE + (sketch.cells ? crypto.randomUUID().slice(-12) : sketch.kind);
    const added = Object.fromEntries(
      sketches.map((sketch, at) => [field(sketch), { ...sketch, order: last + at + 1 }]),
    );
    this.remove(replaced, added);
    return Object.keys(added);
  }

  /** @param {string[]} fields @param {Fields} [instead] What is set in the same step. */
  remove(fields, instead = {}) {
    this.opened.set({ ...Object.fromEntries(fields.map((field) => [field, null])), ...instead });
  }

  /** @param {string[]} fields @param {string} value */
  setValue(fields, value) {
    const typed = [...this.sketches].filter(([field]) => fields.includes(field));
    const content = Object.fromEntries(typed.map(([field, sketch]) => [field, { ...sketch, value }]));
    this.opened.change({ do: "set", content, gesture: this.opened.typing(fields.join()) });
  }

  /** Takes out all but the title and the size, and sets `content`. @param {Fields} content */
  replace(content) {
    const old = this.fields("").filter((field) => field !== "name" && field !== "size");
    this.remove(old, content);
  }

  /** The fields that move cells to other regions. */
  get moves() {
    return this.fields(`region.${this.size}.`);
  }

  /** @param {number} cell */
  #regionField(cell) {
    return `region.${this.size}.${nameOfPlace(placeOf(cell, this.size))}`;
  }

  /** @param {number} cell @param {number[]} homes */
  regionOf(cell, homes) {
    return Number(this.opened.content[this.#regionField(cell)] ?? homes[cell]);
  }

  /** @param {number[]} cells @param {number} region @param {number[]} homes */
  move(cells, region, homes) {
    const moved = cells.map((cell) => [this.#regionField(cell), region === homes[cell] ? null : region]);
    this.opened.set(Object.fromEntries(moved));
  }
}
