// The buttons and keys that move a run, and the line that says where it is.

import { box, button, counted, element, fill, glyph } from "../dom.js";

/** @import {Glyph} from "../dom.js" */
/** @import {DesignRun} from "./design-run.js" */

/** In steps a second. */
const SPEEDS = [1, 2, 5, 10, 30, 100, 1000, 10_000, Number.POSITIVE_INFINITY];

export class RunBar {
  #run;
  /** By key. @type {Map<string, () => unknown>} */
  #keys = new Map();
  #speed = element("input", { type: "range", min: "0", max: String(SPEEDS.length - 1), "aria-label": "Speed" });
  #speedText = element("span", { className: "soft speed" });
  #status = element("span", { role: "status" });
  #count = element("span", { className: "soft" });

  /** @param {DesignRun} run @param {() => unknown} toggleBreakpoint */
  constructor(run, toggleBreakpoint) {
    this.#run = run;
    this.play = this.#tool("Run", "Run", "play", "Ctrl+Enter", () => run.runOrPause());
    this.play.className = "primary";
    this.back = this.#tool("Back", "Step back", "back", "Shift+F7", () => run.current && run.step("back"));
    this.forward = [
      this.#tool("Into", "Step into", "into", "F7", () => run.step("into")),
      this.#tool("Over", "Step over", "over", "F8", () => run.step("over")),
      this.#tool("Out", "Step out", "out", "Shift+F8", () => run.step("out")),
    ];
    this.stop = this.#tool("Stop", "Stop", "stop", "Ctrl+Shift+Enter", () => run.stop());
    const breakpoint = this.#tool("Breakpoint", "Breakpoint", "breakpoint", "F9", toggleBreakpoint);
    this.#speed.value = this.#speed.max;
    this.#speed.oninput = () => this.#setSpeed();
    this.#setSpeed();
    this.element = element(
      "div",
      { className: "card row run-bar", role: "group", "aria-label": "Running" },
      box("row moves", this.play, this.back, ...this.forward, this.stop, breakpoint),
      box("row pace", this.#speed, this.#speedText),
      element("p", { className: "grow whereabouts" }, this.#count, this.#status),
    );
  }

  /** @param {string} word @param {string} name @param {Glyph} icon @param {string} key @param {() => unknown} work */
  #tool(word, name, icon, key, work) {
    const made = button("", work, { look: "quiet" });
    this.#keys.set(key, work);
    made.dataset.key = key;
    label(made, word, name, icon);
    return made;
  }

  #setSpeed() {
    const speed = SPEEDS[this.#speed.valueAsNumber];
    const text = Number.isFinite(speed) ? `${counted(speed, "step")}/s` : "Full speed";
    this.#run.stepsPerSecond = speed;
    this.#speedText.textContent = text;
    this.#speed.ariaValueText = text;
  }

  /** @param {KeyboardEvent} event */
  obeyKey(event) {
    const held = [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift"];
    const work = this.#keys.get([...held, event.key].filter(Boolean).join("+"));
    if (!work || event.isComposing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    return work();
  }

  /** @param {string} step The current one, as typed. */
  show(step) {
    const { current, state, isMoving, isOver, script } = this.#run;
    if (isMoving) label(this.play, "Pause", "Pause", "pause");
    else label(this.play, "Run", "Run", "play");
    // A button that is disabled in earnest would drop the focus.
    this.back.ariaDisabled = String(!current || (current.at.step <= 1 && !current.at.isWithin));
    for (const tool of this.forward) tool.ariaDisabled = String(Boolean(isOver || current?.question));
    this.stop.ariaDisabled = String(!state);
    const level = script.level === null ? "" : ` at level ${script.level}`;
    this.#count.textContent = current
      ? `Step ${(this.#run.sought ?? current.at.step).toLocaleString("en")}${level}`
      : "";
    const status = this.#describe(step);
    if (this.#status.textContent !== status) this.#status.textContent = status;
  }

  /** @param {string} step */
  #describe(step) {
    const { current, state, isMoving, sought } = this.#run;
    if (!current) return state ? "The design has changed, so the next run starts afresh." : "";
    if (isMoving) return sought === undefined ? "Running" : "Running again from the start";
    if (current.pause === "end") return "Finished";
    const why = { step: "Line", breakpoint: "Breakpoint on line", question: "To do on line", fault: "Fault on line" };
    return `${why[current.pause]} ${current.fault?.line ?? current.line}: ${step}`;
  }
}

/** @param {HTMLElement} tool @param {string} word @param {string} name @param {Glyph} icon */
function label(tool, word, name, icon) {
  if (tool.ariaLabel === name) return;
  tool.ariaLabel = name;
  tool.title = `${name} (${tool.dataset.key})`;
  fill(tool, glyph(icon), element("span", {}, word));
}
