// What a run has come to: its question or fault, its call stack, its data and its output.

import { box, button, counted, element, fill, notice, sentence } from "../dom.js";
import { Refusal } from "../server.js";
import { DesignData } from "./design-data.js";

/** @import {DesignDocument} from "./design-document.js" */
/** @import {Remark} from "./design-report.js" */
/** @import {DesignRun, Question, State} from "./design-run.js" */

/** @param {string} heading @param {HTMLElement} content */
function pane(heading, content) {
  Object.assign(content, { tabIndex: 0, role: "region", ariaLabel: heading });
  return box("readout", element("h2", {}, heading), content);
}

export class Inspector {
  #run;
  #listener;
  #data;
  #prompt = box("prompt");
  #stack = box("frames");
  #output = element("pre", {});
  /** @type {State | undefined} */
  #state;
  /** The moment that the prompt is about. */
  #prompted = "";
  /** The place in the stack of the frame whose data is shown. */
  #frame = 0;

  /**
   * @param {DesignDocument} design @param {DesignRun} run
   * @param {{visit: (fault: Remark) => unknown, choseFrame: () => unknown}} listener
   */
  constructor(design, run, listener) {
    this.#run = run;
    this.#listener = listener;
    this.#data = new DesignData(design);
    const panes = [pane("Call stack", this.#stack), pane("Data", this.#data.element), pane("Output", this.#output)];
    this.card = box("card inspector", this.#prompt, box("readouts", ...panes));
    this.card.hidden = true;
    this.card.tabIndex = -1;
  }

  /** That of the chosen call, if it is an earlier one. */
  get callerLine() {
    return this.#frame > 0 ? this.#state?.stack[this.#frame].line : undefined;
  }

  show() {
    const { state, current } = this.#run;
    this.card.hidden = !state;
    // On a phone it is below the outline.
    if (state && !this.#state) this.card.scrollIntoView({ block: "nearest" });
    this.card.classList.toggle("outdated", !current);
    this.#showPrompt(current);
    if (state?.stack !== this.#state?.stack) this.#frame = 0;
    if (state && state !== this.#state) this.#showOutput(state);
    this.#state = state;
    if (!state) return this.#data.forget();
    this.#showStack(state);
    this.#data.show(state.stack.slice(this.#frame));
  }

  /** @param {State} state */
  #showStack({ stack }) {
    const rows = stack.flatMap(({ depth, heading, line }, place) => {
      const made = button(heading, () => this.#chooseFrame(place), { look: "quiet" });
      made.append(element("span", { className: "place" }, `line ${line}`));
      made.ariaPressed = String(place === this.#frame);
      const skipped = place > 0 ? stack[place - 1].depth - depth - 1 : 0;
      return [skipped > 0 && element("p", { className: "skipped" }, counted(skipped, "more call")), made];
    });
    const hadFocus = this.#stack.contains(document.activeElement);
    fill(this.#stack, ...rows);
    if (hadFocus) this.#stack.querySelectorAll("button")[this.#frame].focus();
  }

  /** @param {number} place */
  #chooseFrame(place) {
    this.#frame = place;
    this.#listener.choseFrame();
  }

  /** @param {State} state */
  #showOutput({ output: { text, lacksStart, lacksEnd } }) {
    const start = lacksStart ? "(Earlier lines are left out.)\n" : "";
    const end = lacksEnd ? "(Only the first megabyte is kept.)" : "";
    if (this.#output.textContent === start + text + end) return;
    this.#output.textContent = start + text + end;
    this.#output.scrollTop = this.#output.scrollHeight;
  }

  /** @param {State | undefined} state */
  #showPrompt(state) {
    const { question, fault } = state ?? {};
    const moment = question || fault ? JSON.stringify(state?.at) : "";
    if (moment === this.#prompted) return;
    this.#prompted = moment;
    const hadFocus = this.#prompt.contains(document.activeElement);
    fill(this.#prompt, question && this.#ask(question), fault && this.#report(fault));
    // Not back to the outline, where one Enter too many would change the design.
    const next = question ? this.#prompt.querySelector("input, button") : hadFocus && this.card;
    if (next instanceof HTMLElement) next.focus();
  }

  /** @param {Remark} fault */
  #report(fault) {
    const visit = button(`Go to line ${fault.line}`, () => this.#listener.visit(fault));
    const made = notice("bad", sentence(fault.text), visit);
    made.role = "alert";
    return made;
  }

  /** @param {Question} question */
  #ask({ text, wanted, type, isNative }) {
    const hint = element("p", { className: "objection", role: "alert" });
    const answer = (/** @type {string} */ typed) =>
      this.#run.answer(typed).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        hint.textContent = sentence(error.message);
      });
    const placeholder = type ? `A value of type ${type}` : "Changes, if any: x = 1; y[0] = 2";
    const input = element("input", { className: "grow", "aria-label": "Answer", autocapitalize: "off", placeholder });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      return answer(input.value);
    };
    const controls = {
      done: [input, element("button", {}, "Done")],
      choice: [button("Yes", () => answer("yes")), button("No", () => answer("no"))],
      value: [input, element("button", {}, "Answer")],
    };
    const form = element("form", { className: "row", "aria-label": text, onsubmit }, ...controls[wanted]);
    return notice("hint", `${isNative ? "Native code is not run" : "To do"}: ${text}`, form, hint);
  }
}
