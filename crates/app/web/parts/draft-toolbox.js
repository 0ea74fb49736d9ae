// Choosing a tool, and the buttons and the field that go with it.

import { box, button, element, field, fill, glyph } from "../dom.js";
import { INSTRUCTIONS } from "./draft-strokes.js";
import { keypad } from "./sudoku-board.js";

/** @import {Pen} from "./draft-pen.js" */
/** @import {Shape} from "../types.js" */

const KEYS = "With keys: Shift and the arrows select, Space keeps a cell while you move on, and Enter draws.";
const GLANCES = {
  unique: ["Unique", "good"],
  multiple: ["Several", "hint"],
  none: ["None", "bad"],
  unknown: ["…", ""],
};

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export class Toolbox extends HTMLElement {
  /** What the buttons were made for. */
  #built = "";
  #body = box("stack");
  /** The verdict in a word, for a phone, where the whole of it is off the screen. */
  #glance = element("span", { ariaHidden: "true" });
  #value = element("input", { autocomplete: "off", maxLength: 50 });

  /** @param {Pen} pen */
  constructor(pen) {
    super();
    this.pen = pen;
    const { draft, board } = pen;
    const focusBoard = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      board.cells[Math.max(0, board.chosen)].focus();
    };
    const groups = draft.catalogue.groups.flatMap(({ name, tools }) => {
      const drawn = tools.filter(({ form }) => form !== "switch");
      const options = drawn.map((tool) => element("option", { value: tool.kind }, capitalised(tool.name)));
      return options.length > 0 ? [element("optgroup", { label: name }, ...options)] : [];
    });
    this.menu = element(
      "select",
      { className: "grow", "aria-label": "Rule to draw", onchange: () => pen.take(draft.tools.get(this.menu.value)) },
      element("option", { value: "" }, "Draw a rule…"),
      ...groups,
    );
    this.menu.onkeydown = focusBoard;
    this.digits = button("Givens", () => pen.take(undefined));
    this.adding = button("Select several", () => {
      board.isAdding = !board.isAdding;
      this.adding.ariaPressed = String(board.isAdding);
      if (board.isAdding) board.select([]);
    });
    this.adding.ariaPressed = "false";
    this.remover = button("Remove", () => draft.remove(pen.current));
    this.finisher = button("Draw", () => pen.finish());
    this.#value.oninput = () => draft.setValue(pen.current, this.#value.value);
    this.#value.onkeydown = focusBoard;
    fill(this, box("row", this.digits, this.menu, this.#glance), this.#body);
  }

  /** @param {Shape} shape */
  draw(shape) {
    const { tool, current, sketch, takesValue, board, analysis } = this.pen;
    const built = `${tool?.kind} ${JSON.stringify(shape)}`;
    if (built !== this.#built) fill(this.#body, ...this.#parts(shape));
    this.#built = built;
    const [word, look] = GLANCES[analysis.findings?.verdict ?? "unknown"];
    this.#glance.textContent = word;
    this.#glance.className = `glance ${look}`;
    this.menu.value = tool?.kind ?? "";
    this.menu.classList.toggle("active", Boolean(tool));
    this.digits.ariaPressed = String(!tool);
    this.remover.disabled = current.length === 0;
    this.finisher.disabled = board.selection.length === 0 || current.length > 0;
    this.#value.disabled = !takesValue;
    const value = takesValue ? (sketch?.value ?? "") : "";
    if (this.#value.value !== value) this.#value.value = value;
    const entry = analysis.picture?.entries.find(({ field }) => field === current[0]);
    this.#value.placeholder = String(entry?.usual ?? "");
  }

  /** @param {Shape} shape */
  #parts(shape) {
    const { pen } = this;
    const { tool } = pen;
    const digits = () => keypad(shape, (digit) => pen.write(digit));
    if (!tool) {
      const erase = button("Erase", () => pen.write(0), { icon: "erase" });
      const clear = button("Clear all", () => pen.draft.replace({}), { icon: "trash" });
      pen.board.isAdding = false;
      this.adding.ariaPressed = "false";
      return [digits(), box("even", erase, clear)];
    }
    this.#value.inputMode = tool.takesDigits && shape.size > 9 ? "text" : "numeric";
    return [
      element("p", { className: "soft help" }, `${tool.help} ${INSTRUCTIONS[tool.form]}`),
      tool.value && box("value", field(tool.value, this.#value), this.#figures()),
      tool.form === "regions" && digits(),
      box("row actions", this.adding, this.finisher, tool.form !== "regions" && this.remover),
      element("p", { className: "soft keys" }, KEYS),
    ];
  }

  #figures() {
    const keys = [..."1234567890"].map((figure) => button(figure, () => this.pen.type(figure)));
    const back = element(
      "button",
      { type: "button", "aria-label": "Backspace", onclick: () => this.pen.takesValue && this.pen.type("Backspace") },
      glyph("erase"),
    );
    return element("div", { className: "figures", role: "group", "aria-label": "Figures" }, ...keys, back);
  }
}
customElements.define("draft-toolbox", Toolbox);
