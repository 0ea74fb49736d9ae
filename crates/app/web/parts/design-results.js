// The side of the Design view that shows what an outline makes: its tree, its code, or the calls of its run.

import { box, button, element, fill, iconButton, menu, toast } from "../dom.js";

/** @import {DesignCalls} from "./design-calls.js" */
/** @import {DesignTree} from "./design-tree.js" */

/**
 * @typedef {object} Listener
 * @property {(level: number | null) => unknown} choseLevel `null` for all levels.
 * @property {(language: string) => unknown} choseLanguage
 * @property {() => unknown} hidTree
 * @property {() => unknown} showedCalls
 */

/** @type {[string, string][]} */
const LANGUAGES = [
  ["rust", "Rust"],
  ["cpp", "C++"],
  ["python", "Python"],
];

const ZOOM = 1.25;

/** The pixels that must show of lit code. */
const CODE_IN_SIGHT = 40;

export class DesignResults {
  #code = element("pre", { className: "code", tabIndex: 0, role: "region", "aria-label": "Generated code" });
  #level = element("input", { type: "range", min: "0", "aria-label": "Level of refinement" });
  #levelText = element("span", { className: "soft level" });
  #language;
  #source = "";
  /** For each line of the source, that of its step. @type {number[]} */
  #origins = [];
  #lit = 0;
  #copy = button("Copy", () => navigator.clipboard.writeText(this.#source).then(() => toast("Copied.")));

  /** @param {DesignTree} tree @param {DesignCalls} calls @param {Listener} listener */
  constructor(tree, calls, listener) {
    const level = this.#level;
    level.oninput = () => listener.choseLevel(level.value === level.max ? null : level.valueAsNumber);
    this.#language = menu("Language", LANGUAGES, () => listener.choseLanguage(this.#language.value));
    const pages = [
      { name: "Tree", content: tree, tools: box("row grow depth", level, this.#levelText, ...zoomTools(tree)) },
      { name: "Code", content: this.#code, tools: box("row grow depth", this.#language, this.#copy) },
      { name: "Calls", content: calls.element, tools: box("row grow depth", calls.tools, ...zoomTools(calls.tree)) },
    ];
    const turn = (/** @type {number} */ shown) => {
      for (const [place, { content, tools }] of pages.entries()) {
        tabs[place].ariaPressed = String(place === shown);
        content.hidden = place !== shown;
        tools.hidden = place !== shown;
      }
      this.#writeCode();
      if (tree.hidden) listener.hidTree();
      return calls.element.hidden || listener.showedCalls();
    };
    const tabs = pages.map(({ name }, place) => button(name, () => turn(place)));
    turn(0);
    const bar = box("row", ...tabs, ...pages.map(({ tools }) => tools));
    this.card = box("card side", bar, ...pages.map(({ content }) => content));
  }

  /** As the menu shows it. */
  get languageName() {
    return this.#language.selectedOptions[0]?.text;
  }

  /** @param {string} language */
  showLanguage(language) {
    this.#language.value = language;
  }

  /** @param {number | null} wanted @param {number} levels */
  showLevel(wanted, levels) {
    const level = Math.min(wanted ?? levels, levels);
    Object.assign(this.#level, { max: String(levels), value: String(level) });
    this.#levelText.textContent = `Level ${level} of ${levels}`;
  }

  /** @param {{code?: string, origins?: number[]}} program @param {string} excuse Why there is no code, if so. */
  showCode({ code, origins = [] }, excuse) {
    this.#source = code ?? excuse;
    this.#origins = origins;
    this.#code.classList.toggle("absent", !code);
    this.#copy.disabled = !code;
    this.#writeCode();
  }

  /** Lights the code of the step on a line, or none for 0. @param {number} line */
  light(line) {
    if (line === this.#lit) return;
    this.#lit = line;
    this.#writeCode();
  }

  #writeCode() {
    const code = this.#code;
    if (code.hidden) return;
    if (this.#lit === 0) return fill(code, this.#source);
    const lines = this.#source.split(/(?<=\n)/);
    fill(code, ...stretches(lines, (row) => this.#origins[row] === this.#lit));
    const top = code.querySelector("mark")?.offsetTop ?? code.scrollTop;
    if (top < code.scrollTop || top > code.scrollTop + code.clientHeight - CODE_IN_SIGHT) {
      code.scrollTop = top - code.clientHeight / 3;
    }
  }
}

/** @param {DesignTree} tree */
function zoomTools(tree) {
  return [
    iconButton("Zoom out", "minus", () => tree.zoom(1 / ZOOM)),
    iconButton("Zoom in", "plus", () => tree.zoom(ZOOM)),
    iconButton("Fit the tree", "fit", () => tree.fit()),
  ];
}

/** Lines joined into texts, and marks for those that are lit. @param {string[]} lines @param {(row: number) => boolean} isLit */
function stretches(lines, isLit) {
  const starts = [...lines.keys()].filter((row) => row === 0 || isLit(row) !== isLit(row - 1));
  return starts.map((start, place) => {
    const text = lines.slice(start, starts[place + 1]).join("");
    return isLit(start) ? element("mark", {}, text) : text;
  });
}
