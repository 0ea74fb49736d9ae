// Hearing that the library has changed, whoever changed it, and that the server has gone or come back.

import { sentence, toast } from "../dom.js";
import { coalesced, get, Refusal, UNREACHABLE } from "../server.js";
import { warn } from "./banner.js";

const BETWEEN_BEATS = 1000;
/** Carries the news across the reload that another library causes. */
const SWITCHED = "library-switched";

/** This browser's other tabs hear at once. Any other program's changes wait for the next beat. */
const tabs = new BroadcastChannel("changes");
const listeners = new EventTarget();
let identity = "";
let lastStamp = "";
/** Why the latest beat had no answer. @type {Refusal | undefined} */
let refusal;

/** The name of the library that this page shows. It refuses until the server has answered once. */
export function libraryName() {
  if (!identity) throw new Refusal(refusal?.status ?? 0, refusal?.message ?? UNREACHABLE, false);
  return identity;
}

/** Calls `listener` after each change to the library, and when the server is back. @param {() => unknown} listener @param {AbortSignal} [signal] */
export function onLibraryChange(listener, signal) {
  listeners.addEventListener("change", listener, { signal });
}

export function tellOtherTabs() {
  tabs.postMessage("");
}

function outage() {
  if (!refusal?.status)
    return "Backtrail is not running. Start it again: what you do meanwhile is kept, and saved then.";
  return `${sentence(refusal.message)} What you do meanwhile is kept, and saved as soon as it can be.`;
}

export const feelPulse = coalesced(async () => {
  /** @type {{library: string, stamp: string} | undefined} */
  const pulse = await get("pulse").catch((error) => {
    refusal = error;
  });
  warn("server", pulse ? "" : outage());
  // The numbers in the page would mean other things. What is unsaved waits for its own library.
  if (pulse && identity && pulse.library !== identity) {
    sessionStorage.setItem(SWITCHED, "yes");
    return location.reload();
  }
  identity = pulse?.library ?? identity;
  const hasChanged = pulse && pulse.stamp !== lastStamp;
  lastStamp = pulse?.stamp ?? "";
  if (hasChanged) listeners.dispatchEvent(new Event("change"));
});

export function startPulse() {
  if (sessionStorage.getItem(SWITCHED))
    toast("Backtrail now has another library open. Your work is kept for when the earlier one is back.");
  sessionStorage.removeItem(SWITCHED);
  const beat = () => document.hidden || feelPulse();
  tabs.onmessage = beat;
  document.addEventListener("visibilitychange", beat);
  setInterval(beat, BETWEEN_BEATS);
  return feelPulse();
}
