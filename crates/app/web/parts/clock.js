// The time spent on a game. It stands while paused, while the tab is hidden, and once solved.

import { box, element, iconButton, relabel } from "../dom.js";

/** @param {number} seconds */
export function duration(seconds) {
  const time = new Date(seconds * 1000).toISOString().slice(14, 19);
  return seconds < 3600 ? time : `${Math.floor(seconds / 3600)}:${time}`;
}

export class Clock {
  paused = false;
  finished = false;
  #face = element("span", { className: "clock", role: "timer", "aria-label": "Time played" });
  #button = iconButton("Pause", "pause", () => this.toggle());
  view = box("row", this.#face, this.#button);

  /** @param {number} seconds @param {() => void} onToggle */
  constructor(seconds, onToggle) {
    this.seconds = seconds;
    this.onToggle = onToggle;
    this.#face.textContent = duration(seconds);
  }

  /** Called once a second. Says whether it counted. */
  tick() {
    if (this.paused || this.finished || document.hidden) return false;
    this.seconds += 1;
    this.#face.textContent = duration(this.seconds);
    return true;
  }

  toggle() {
    this.paused = !this.paused;
    relabel(this.#button, this.paused ? "Resume" : "Pause", this.paused ? "play" : "pause");
    this.onToggle();
  }
}
