// Light and dark: as the system has it, until the user chooses.

import { glyph } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const choices = new EventTarget();

export function setUpTheme() {
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "";
  const toggle = document.getElementById("theme");
  toggle?.append(glyph("moon"));
  toggle?.addEventListener("click", () => {
    const system = systemIsDark.matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
    choices.dispatchEvent(new Event("change"));
  });
}

/** For a canvas, which the style sheets do not reach. @param {() => void} repaint @param {AbortSignal} signal */
export function onThemeChange(repaint, signal) {
  systemIsDark.addEventListener("change", repaint, { signal });
  choices.addEventListener("change", repaint, { signal });
}
