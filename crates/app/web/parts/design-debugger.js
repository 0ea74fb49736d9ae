// A run of a design, shown in all the parts of the Design view.

import { toast } from "../dom.js";
import { DesignCalls } from "./design-calls.js";
import { Inspector } from "./design-inspector.js";
import { DesignRun } from "./design-run.js";
import { RunBar } from "./design-run-bar.js";

/** @import {DesignDocument} from "./design-document.js" */
/** @import {Remark} from "./design-report.js" */

/**
 * `line` is that of the current step, or 0, and `exactLine` may be one of its details. `badges` are by line.
 * @typedef {{line: number, exactLine: number, hasFailed: boolean, badges: Map<number, string>}} Light
 */

/**
 * @typedef {object} Listener
 * @property {(light: Light) => unknown} light
 * @property {(fault: Remark) => unknown} visit
 * @property {() => unknown} toggleBreakpoint
 */

export class Debugger {
  #design;
  #listener;
  /** What was last lit, so that typing does not pull the view back to it. */
  #lit = "";

  /** @param {DesignDocument} design @param {Listener} listener */
  constructor(design, listener) {
    this.#design = design;
    this.#listener = listener;
    /** @type {DesignRun} */
    this.run = new DesignRun(design, {
      changed: () => this.show(),
      refused: (fault) => {
        toast(`It cannot run. Line ${fault.line}: ${fault.text}.`);
        listener.visit(fault);
      },
      callsWanted: () => this.calls.wanted,
    });
    this.bar = new RunBar(this.run, listener.toggleBreakpoint);
    this.calls = new DesignCalls(this.run);
    this.inspector = new Inspector(design, this.run, { visit: listener.visit, choseFrame: () => this.show() });
  }

  show() {
    const state = this.run.current;
    this.bar.show(this.#design.outline.lines[(state?.line ?? 0) - 1]?.trim() ?? "");
    this.inspector.show();
    this.calls.show();
    const caller = state && this.inspector.callerLine;
    const line = caller ?? (state && state.pause !== "end" ? state.line : 0);
    const lit = JSON.stringify([state?.at, line]);
    if (lit === this.#lit) return;
    this.#lit = lit;
    const fault = caller ? undefined : state?.fault;
    const badges = new Map(state?.counts.map(([step, count]) => [step, `${count.toLocaleString("en")}×`]));
    this.#listener.light({ line, exactLine: fault?.line ?? line, hasFailed: Boolean(fault), badges });
  }
}
