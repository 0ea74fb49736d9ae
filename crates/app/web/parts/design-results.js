// The side of the Design view that shows what an outline makes: its tree or its code.

import { box, button, element, iconButton, menu, toast } from "../dom.js";

/** @import {DesignTree} from "./design-tree.js" */

/**
 * @typedef {object} Listener
 * @property {(level: number | null) => unknown} choseLevel `null` for all levels.
 * @property {(language: string) => unknown} choseLanguage
 * @property {() => unknown} hidTree
 */

/** @type {[string, string][]} */
const LANGUAGES = [
  ["rust", "Rust"],
  ["cpp", "C++"],
  ["python", "Python"],
];

export class DesignResults {
  #code = element("pre", { className: "code", tabIndex: 0, role: "region", "aria-label": "Generated code" });
  #level = element("input", { type: "range", min: "0", "aria-label": "Level of refinement" });
  #levelText = element("span", { className: "soft level" });
  #language;
  #copy = button("Copy", () =>
    navigator.clipboard.writeText(this.#code.textContent ?? "").then(() => toast("Copied.")),
  );

  /** @param {DesignTree} tree @param {Listener} listener */
  constructor(tree, listener) {
    const level = this.#level;
    level.oninput = () => listener.choseLevel(level.value === level.max ? null : level.valueAsNumber);
    this.#language = menu("Language", LANGUAGES, () => listener.choseLanguage(this.#language.value));
    const treeTools = box(
      "row grow depth",
      level,
      this.#levelText,
      iconButton("Zoom out", "minus", () => tree.zoom(1 / 1.25)),
      iconButton("Zoom in", "plus", () => tree.zoom(1.25)),
      iconButton("Fit the tree", "fit", () => tree.fit()),
    );
    const codeTools = box("row grow depth", this.#language, this.#copy);
    const turn = (/** @type {boolean} */ toCode) => {
      [tabs[0].ariaPressed, tabs[1].ariaPressed] = [String(!toCode), String(toCode)];
      [treeTools.hidden, tree.hidden, codeTools.hidden, this.#code.hidden] = [toCode, toCode, !toCode, !toCode];
      if (toCode) listener.hidTree();
    };
    const tabs = [button("Tree", () => turn(false)), button("Code", () => turn(true))];
    turn(false);
    this.card = box("card side", box("row", ...tabs, treeTools, codeTools), tree, this.#code);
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

  /** @param {string | undefined} code @param {string} excuse Why there is none, if so. */
  showCode(code, excuse) {
    this.#code.textContent = code ?? excuse;
    this.#code.classList.toggle("absent", !code);
    this.#copy.disabled = !code;
  }
}
