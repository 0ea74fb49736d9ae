// The data of a run, with its changes marked. An array may be drawn as a grid or a queens board.

import { box, element, fill, menu } from "../dom.js";
import { QueensBoard } from "./queens-board.js";

/** @import {DesignDocument, Picture} from "./design-document.js" */
/** @import {Frame, Value, Variable} from "./design-run.js" */

/** @type {[string, string][]} */
const WAYS = [
  ["", "List"],
  ["grid", "Grid"],
  ["queens", "Queens"],
  ["queens-from-1", "Queens from 1"],
];

const LARGEST_BOARD = 32;

/** What the examples call the number of rows that have their queens. */
const USUAL_ROWS = "row";

const EMPTY = ["0", "0.0", "false", '""'];

export class DesignData {
  element = box("data");
  #design;
  /** By name. They last from step to step, so that an open menu stays open. @type {Map<string, Row>} */
  #rows = new Map();

  /** @param {DesignDocument} design */
  constructor(design) {
    this.#design = design;
  }

  forget() {
    this.#rows.clear();
    fill(this.element);
  }

  /** Shows the data of the first frame, after any picture of its callers' data. @param {Frame[]} frames */
  show(frames) {
    const { pictures = {} } = this.#design.view;
    const visible = frames.flatMap((frame) => frame.data);
    const pictureOf = (/** @type {Variable} */ { name, value }) =>
      Array.isArray(value) && Object.hasOwn(pictures, name) ? pictures[name] : undefined;
    const pictured = Object.keys(pictures).flatMap(
      (name) => visible.find((it) => it.name === name && pictureOf(it)) ?? [],
    );
    const shown = [...pictured, ...frames[0].data.filter((variable) => !pictureOf(variable))];
    const elements = shown.map((variable) => {
      const key = `${variable.name} ${Array.isArray(variable.value)}`;
      const row = this.#rows.get(key) ?? new Row(variable, (picture) => this.#choose(variable.name, picture));
      this.#rows.set(key, row);
      row.show(variable, pictureOf(variable), visible);
      return row.element;
    });
    for (const old of [...this.element.children]) if (!elements.some((kept) => kept === old)) old.remove();
    const focused = document.activeElement;
    for (const [place, row] of elements.entries()) {
      if (this.element.children[place] !== row) this.element.insertBefore(row, this.element.children[place] ?? null);
    }
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
  }

  /** @param {string} name @param {Picture | undefined} picture */
  #choose(name, picture) {
    const others = Object.entries(this.#design.view.pictures ?? {}).filter(([other]) => other !== name);
    this.#design.opened.setView({ pictures: Object.fromEntries(picture ? [...others, [name, picture]] : others) });
  }
}

class Row {
  #name;
  #value = box("value");
  #way;
  #filled;
  #board = new QueensBoard("Queens", false);
  /** A list that grows and shrinks keeps its largest board. */
  #size = 1;

  /** @param {Variable} variable @param {(picture: Picture | undefined) => unknown} choose */
  constructor({ name, value }, choose) {
    const as = () => /** @type {Picture["as"]} */ (this.#way.value);
    this.#name = element("span", { className: "label" }, name);
    this.#way = menu(`Show ${name} as`, WAYS, () => choose(as() ? { as: as() } : undefined));
    this.#filled = menu(`Filled rows of ${name}`, [], () => choose({ as: as(), rows: this.#filled.value }));
    const menus = Array.isArray(value) && box("menus", this.#way, this.#filled);
    this.element = box("variable", this.#value, this.#name, menus);
  }

  /** @param {Variable} variable @param {Picture | undefined} picture @param {Variable[]} visible */
  show({ value, isChanged, changes }, picture, visible) {
    const changed = new Set(changes.map(String));
    const isBoard = picture && picture.as !== "grid";
    this.element.classList.toggle("changed", isChanged);
    this.element.classList.toggle("pictured", Boolean(picture));
    if (this.#way.value !== (picture?.as ?? "")) this.#way.value = picture?.as ?? "";
    this.#filled.hidden = !isBoard;
    if (!picture || !Array.isArray(value)) fill(this.#value, ...written(value, [], changed));
    else if (!isBoard) fill(this.#value, table(value, changed));
    else this.#showQueens(value, picture, changed, this.#filledRows(picture, visible));
  }

  /** The rows beyond these hold what is left of earlier tries. @param {Picture} picture @param {Variable[]} visible */
  #filledRows({ rows = USUAL_ROWS }, visible) {
    const numbers = visible.filter(({ value }) => typeof value === "string" && /^-?\d+$/.test(value));
    const limit = numbers.find(({ name }) => name === rows);
    const offered = [...this.#filled.options].map((option) => option.value);
    for (const name of new Set(["", ...numbers.map((number) => number.name)])) {
      if (!offered.includes(name)) this.#filled.add(new Option(name ? `Rows below ${name}` : "All rows", name));
    }
    if (this.#filled.value !== (limit?.name ?? "")) this.#filled.value = limit?.name ?? "";
    return limit ? Number(limit.value) : Number.POSITIVE_INFINITY;
  }

  /**
   * An element is the column of its row's queen, or else a row, with a queen wherever it is not empty.
   * @param {Value[]} array @param {Picture} picture @param {Set<string>} changed @param {number} filled
   */
  #showQueens(array, picture, changed, filled) {
    const first = picture.as === "queens" ? 0 : 1;
    const queens = array.flatMap((cell, row) => {
      if (Array.isArray(cell)) {
        const all = cell.map((_, column) => ({ row, column, isNew: changed.has(`${row},${column}`) }));
        return all.filter(({ column }) => !EMPTY.includes(String(cell[column])));
      }
      const queen = { row, column: Number(cell) - first, isNew: changed.has(String(row)) };
      const stands = row < filled || (row === filled && queen.isNew);
      return stands && Number.isInteger(queen.column) && queen.column >= 0 ? [queen] : [];
    });
    const size = Math.min(LARGEST_BOARD, Math.max(this.#size, array.length, ...queens.map(({ column }) => column + 1)));
    this.#size = size;
    const onBoard = queens.filter(({ row, column }) => row < size && column < size);
    const squareOf = (/** @type {{row: number, column: number}} */ { row, column }) => row * size + column;
    this.#board.show(size, onBoard.map(squareOf), { added: onBoard.filter(({ isNew }) => isNew).map(squareOf) });
    this.#board.ariaLabel = `Queens in columns ${onBoard.map(({ column }) => column + first).join(", ") || "none"}`;
    fill(this.#value, this.#board);
  }
}

/** A value as in shared code. @param {Value} value @param {number[]} path @param {Set<string>} changed @returns {(Node | string)[]} */
function written(value, path, changed) {
  if (!Array.isArray(value)) return [changed.has(String(path)) ? element("mark", {}, value) : value];
  const elements = value.flatMap((inner, index) => [
    index > 0 ? ", " : "",
    ...written(inner, [...path, index], changed),
  ]);
  return ["[", ...elements, "]"];
}

/** An array of rows as it is. A flat one is folded into a square, if it makes one. @param {Value[]} array @param {Set<string>} changed */
function table(array, changed) {
  const cell = (/** @type {Value} */ value, /** @type {number[]} */ path) =>
    element("td", { className: EMPTY.includes(String(value)) ? "empty" : "filled" }, ...written(value, path, changed));
  const side = Math.sqrt(array.length);
  const width = Number.isInteger(side) ? side : array.length;
  const rows = array.some(Array.isArray)
    ? array.map((row, down) => [row].flat().map((value, across) => cell(value, [down, across])))
    : Array.from({ length: width && array.length / width }, (_, down) =>
        array.slice(down * width, (down + 1) * width).map((value, across) => cell(value, [down * width + across])),
      );
  return element("table", {}, ...rows.map((cells) => element("tr", {}, ...cells)));
}
