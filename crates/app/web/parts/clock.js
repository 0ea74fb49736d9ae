// The time spent on a game. It stands while paused, while the tab is hidden, and once solved.
//
// The library adds up the stretches that each tab reports, so no tab's time overwrites another's.

import { box, element, iconButton, relabel } from "../dom.js";

/** @import {OpenDocument} from "../saving/document.js" */
/** @import {Game} from "../types.js" */

const REPORT_EVERY = 5;
/** A longer gap between ticks is a machine that slept. */
const LONGEST_TICK = 3;

/** @param {number} seconds */
export function duration(seconds) {
  const time = new Date(seconds * 1000).toISOString().slice(14, 19);
  return seconds < 3600 ? time : `${Math.floor(seconds / 3600)}:${time}`;
}

function now() {
  return Math.floor(Date.now() / 1000);
}

export class Clock {
  paused = false;
  /** The play that is not reported yet, in seconds since 1970. */
  #stretch = { from: now(), to: now() };
  #face = element("span", { className: "clock", role: "timer", "aria-label": "Time played" });
  #button = iconButton("Pause", "pause", () => this.toggle());
  view = box("row", this.#face, this.#button);

  /** @param {OpenDocument<Game>} opened @param {() => void} onToggle */
  constructor(opened, onToggle) {
    this.opened = opened;
    this.onToggle = onToggle;
    opened.onChange(() => this.#draw());
    this.#draw();
  }

  /** @param {AbortSignal} signal */
  runUntil(signal) {
    const ticking = setInterval(() => this.#tick(), 250);
    addEventListener("pagehide", () => this.report(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      this.report();
    });
  }

  #tick() {
    const gap = now() - this.#stretch.to;
    if (this.paused || this.opened.saved.solved || document.hidden || gap < 0 || gap > LONGEST_TICK) {
      this.report();
      this.#stretch = { from: now(), to: now() };
    } else if (gap > 0) {
      this.#stretch.to += gap;
      if (this.#stretch.to - this.#stretch.from >= REPORT_EVERY) this.report();
      this.#draw();
    }
  }

  /** Call it before a move, which may be the last. */
  report() {
    const { from, to } = this.#stretch;
    this.#stretch = { from: to, to };
    if (to > from) this.opened.change({ do: "played", from, to });
  }

  #draw() {
    let seconds = this.opened.saved.entry.seconds;
    for (const change of [...this.opened.unsaved, { do: "played", ...this.#stretch }]) {
      if (change.do === "played") seconds += Number(change.to) - Number(change.from);
    }
    this.#face.textContent = duration(seconds);
  }

  toggle() {
    this.paused = !this.paused;
    relabel(this.#button, this.paused ? "Resume" : "Pause", this.paused ? "play" : "pause");
    this.onToggle();
  }
}
