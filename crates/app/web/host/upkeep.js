// The local server keeps the library on disk and needs no network, so the page has nothing to see to.

/** Gives the reason if the app cannot start here. */
export function prepare() {
  return "";
}

/** Called once the first view is shown. */
export function settleIn() {}
