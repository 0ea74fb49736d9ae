// The line above every view that says when work is not being saved.

import { fill } from "../dom.js";

/** The first that has a text is shown. */
const warnings = { browser: "", server: "", library: "", storage: "" };

/** @param {keyof typeof warnings} about @param {string} text Empty once all is well. */
export function warn(about, text) {
  if (warnings[about] === text) return;
  warnings[about] = text;
  const banner = document.getElementById("banner");
  if (banner) fill(banner, Object.values(warnings).find(Boolean));
}

/** Whether changes are known to be waiting for longer than a moment. */
export function isCutOff() {
  return Boolean(warnings.browser || warnings.server || warnings.library);
}
