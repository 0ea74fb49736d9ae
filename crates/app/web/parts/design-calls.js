// The tree of a run's calls, as it grows.

import { box, counted, element, menu } from "../dom.js";
import { DesignTree, NO_DIAGRAM } from "./design-tree.js";

/** @import {DesignRun} from "./design-run.js" */
/** @import {Diagram} from "./design-tree.js" */

/**
 * A call's number stands where a step has its line. `hidden` and `steps` are by those numbers: the
 * calls folded under it, and the step that it began at.
 * @typedef {Diagram & {hidden: [number, number][], steps: [number, number][], current: number, total: number, isCut: boolean}} Calls
 */

export class DesignCalls {
  #run;
  /** @type {Calls | undefined} */
  #calls;
  /** The calls that the user has folded or unfolded. @type {Set<number>} */
  #toggled = new Set();
  #only = menu("Calls of", [["", "All procedures"]], () => {
    this.#toggled.clear();
    return this.#run.refreshCalls();
  });
  #caption = element("p", { className: "legend" });
  tree = new DesignTree("Tree of calls", {
    chose: () => {},
    fold: (call) => this.#fold(call),
    open: () => this.#goBack(),
    inTurn: (work) => work(),
  });
  tools = this.#only;
  element = box("calls", this.tree, this.#caption);

  /** @param {DesignRun} run */
  constructor(run) {
    this.#run = run;
    this.tree.addEventListener("keydown", (event) => {
      if (!["Enter", " "].includes(event.key) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      return event.key === "Enter" ? this.#goBack() : this.#fold(this.tree.line);
    });
  }

  /** The part of a request that asks for it, while it is in sight. */
  get wanted() {
    if (!this.#run.state) this.#toggled.clear();
    return { only: this.#only.value || null, calls: this.element.hidden ? null : [...this.#toggled] };
  }

  show() {
    const { state } = this.#run;
    if (state) this.#offer(state.procedures);
    const calls = state?.calls;
    this.#caption.textContent = calls ? caption(calls) : "Run the design to see the calls of its procedures.";
    if (calls === this.#calls) return;
    const hasMoved = calls?.current !== this.#calls?.current || calls?.total !== this.#calls?.total;
    this.#calls = calls;
    const badges = new Map(calls?.hidden.map(([call, count]) => [call, `+${count.toLocaleString("en")}`]));
    this.tree.show(calls ?? NO_DIAGRAM, new Set(), hasMoved ? (calls?.current ?? 0) : this.tree.line);
    this.tree.light(calls?.current ?? 0, badges, hasMoved);
  }

  /** @param {string[]} procedures */
  #offer(procedures) {
    const [all, ...offered] = this.#only.options;
    if (String(offered.map((option) => option.value)) === String(procedures)) return;
    const chosen = this.#only.value;
    this.#only.replaceChildren(all, ...procedures.map((name) => new Option(name, name, false, name === chosen)));
    if (chosen !== this.#only.value) this.#run.refreshCalls();
  }

  /** @param {number} call */
  #fold(call) {
    if (!this.#toggled.delete(call)) this.#toggled.add(call);
    return this.#run.refreshCalls();
  }

  #goBack() {
    const step = new Map(this.#calls?.steps).get(this.tree.line);
    return step !== undefined && this.#run.goBackTo(step);
  }
}

/** @param {Calls} calls */
function caption({ total, isCut }) {
  const count = `${counted(total, "call")}${isCut ? ", and more that are not drawn" : ""}`;
  return `${count}. Green ones printed. Double-click or Enter goes back to a call.`;
}
