// What the core tells the page without being asked.

/** The page draws less often than this. */
const BETWEEN_FRAMES = 15;

/** Gives the solver's frame, as JSON. @type {() => string} */
let look;
let shownAt = 0;

export function wake() {
  postMessage({ kind: "wake" });
}

/** @param {() => string} source */
export function showFramesOf(source) {
  look = source;
}

/** @param {boolean} isListening Whether the worker would hear an order now. */
export function show(isListening) {
  shownAt = performance.now();
  postMessage({ kind: "frame", frame: look(), isListening });
}

/** Called often, from within a search that cannot be broken off. */
export function progress() {
  if (performance.now() - shownAt >= BETWEEN_FRAMES) show(false);
}
