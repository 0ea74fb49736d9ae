// A run of a design. The server moves it a slice at a time, for as long as this keeps asking.

import { post } from "../server.js";

/** @import {DesignDocument} from "./design-document.js" */
/** @import {Remark} from "./design-report.js" */
/** @import {Calls} from "./design-calls.js" */

/** @typedef {string | Value[]} Value */
/** `changes` are the indices of the changed elements. @typedef {{name: string, value: Value, isChanged: boolean, changes: number[][]}} Variable */
/** @typedef {{depth: number, heading: string, line: number, data: Variable[]}} Frame */
/** @typedef {{text: string, wanted: "done" | "choice" | "value", type: string | null, isNative: boolean}} Question */
/** @typedef {{step: number, isWithin: boolean, answers: string[]}} Moment */
/** @typedef {{do: string, steps?: number | null, answer?: string}} Go */

/**
 * @typedef {object} State
 * @property {Moment} at
 * @property {"step" | "breakpoint" | "question" | "fault" | "end"} pause
 * @property {number} line Of the current step.
 * @property {[number, number][]} counts How often the step on each line was reached.
 * @property {Frame[]} stack The latest call first.
 * @property {{text: string, lacksStart: boolean, lacksEnd: boolean}} output
 * @property {string[]} procedures
 * @property {Question} [question]
 * @property {Remark} [fault]
 * @property {Calls} [calls]
 * @property {Go} [rest] Of a move that took more than a slice.
 */

/**
 * @typedef {object} Listener
 * @property {() => unknown} changed
 * @property {(fault: Remark) => unknown} refused The outline cannot run.
 * @property {() => {only: string | null, calls: number[] | null}} callsWanted
 */

/** It never comes in a hidden tab, where a run therefore rests. */
function nextFrame() {
  return new Promise(requestAnimationFrame);
}

export class DesignRun {
  /** @type {State | undefined} */
  state;
  /** Whether it goes on by itself. */
  isMoving = false;
  /** How far the server has come in running it again. @type {number | undefined} */
  sought;
  stepsPerSecond = Number.POSITIVE_INFINITY;
  #design;
  #listener;
  #name = crypto.randomUUID();
  /** What `state` is a run of. @type {{text: string, level: number | null}} */
  script = { text: "", level: null };
  /** Each command takes a turn, and a long move ends when its turn is over. */
  #turn = 0;
  /** It was running when it met a question. */
  #runsOn = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {DesignDocument} design @param {Listener} listener */
  constructor(design, listener) {
    this.#design = design;
    this.#listener = listener;
  }

  /** The state, unless the outline or its level has changed since. */
  get current() {
    const { text, level } = this.#design.request;
    return text === this.script.text && level === this.script.level ? this.state : undefined;
  }

  get isOver() {
    return this.current?.pause === "end" || this.current?.pause === "fault";
  }

  runOrPause() {
    if (this.isMoving) return this.pause();
    return this.#command((turn) => {
      if (this.isOver) this.state = undefined;
      return this.#run(turn);
    });
  }

  pause() {
    return this.#command(() => {});
  }

  /** Any step starts a run that has not begun. @param {"into" | "over" | "out" | "back"} way */
  step(way) {
    return this.#command((turn) => {
      this.#runsOn = false;
      return this.#move({ do: this.current ? way : "into" }, turn);
    });
  }

  /** Goes to the start of an earlier step. @param {number} step */
  goBackTo(step) {
    return this.#command((turn) => {
      const at = this.current?.at;
      return at && this.#move({ do: "back" }, turn, { ...at, step, isWithin: true });
    });
  }

  /** It fails if the answer does not fit. @param {string} answer */
  answer(answer) {
    const asked = this.current?.at;
    return this.#command(async (turn) => {
      // A second click is no answer to the next question.
      if (!asked || asked !== this.current?.at) return;
      await this.#move({ do: "answer", answer }, turn);
      if (this.#runsOn && this.current?.pause === "step") await this.#run(turn);
    });
  }

  stop() {
    return this.#command(() => {
      // A server that has gone holds nothing.
      if (this.state) post("outline/stop", this.#name).catch(() => {});
      this.state = undefined;
    });
  }

  /** Fetches the tree of calls anew. A run that moves does so anyway. */
  async refreshCalls() {
    if (!this.isMoving) await this.#command((turn) => this.current && this.#move({ do: "stay" }, turn));
  }

  /** @param {(turn: number) => unknown} work */
  #command(work) {
    this.#turn += 1;
    const turn = this.#turn;
    const done = this.#queue
      .then(() => work(turn))
      .finally(() => {
        this.isMoving = false;
        this.sought = undefined;
        this.#listener.changed();
      });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {number} turn */
  async #run(turn) {
    this.isMoving = true;
    this.#runsOn = true;
    let owed = 1;
    let then = performance.now();
    do {
      if (owed >= 1) {
        await this.#move({ do: "run", steps: Number.isFinite(owed) ? Math.floor(owed) : null }, turn);
        owed = Number.isFinite(owed) ? owed % 1 : 0;
        if (this.current?.pause !== "step") return;
      }
      await nextFrame();
      // Time that was lost, as in a hidden tab, is not made up.
      const seconds = Math.min(1000, Math.max(1, performance.now() - then)) / 1000;
      then = performance.now();
      owed += seconds * this.stepsPerSecond;
    } while (turn === this.#turn && this.current);
  }

  /** @param {Go} first @param {number} turn @param {Moment} [from] */
  async #move(first, turn, from) {
    if (!this.current) {
      const { text, level } = this.#design.request;
      this.script = { text, level };
      this.state = undefined;
    }
    let go = first;
    for (;;) {
      const breakpoints = [...this.#design.outline.breakpoints];
      const order = { name: this.#name, ...this.script, ...this.#listener.callsWanted(), breakpoints };
      /** @type {State | {seeking: number} | {refusal: Remark}} */
      const reply = await post("outline/run", { ...order, at: from ?? this.state?.at, go });
      if ("refusal" in reply) return void this.#listener.refused(reply.refusal);
      this.sought = "seeking" in reply ? reply.seeking : undefined;
      if (!("seeking" in reply)) {
        // Staying would lose the marks of the latest changes.
        this.state = this.state && go.do === "stay" ? { ...this.state, calls: reply.calls } : reply;
        if (!reply.rest) return void this.#listener.changed();
        go = reply.rest;
      }
      if (turn !== this.#turn || !this.current) return;
      this.isMoving = true;
      this.#listener.changed();
      await nextFrame();
    }
  }
}
