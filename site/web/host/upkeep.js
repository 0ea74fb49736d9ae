// What this host sees to beside requests: whether the browser will do, and whether it keeps the library.

import { toast } from "../dom.js";
import { warn } from "../saving/banner.js";
import { onDelivery } from "../saving/outbox.js";
import { storesFiles } from "./libraries.js";
import { showLibraryFile } from "./library-dialog.js";
import { holdVersion, keepForOffline } from "./updates.js";

/** The key in localStorage that says that the user has heard of a refusal. */
const TOLD = "told-of-eviction";

/** Gives the reason if the app cannot start here. */
export function prepare() {
  if (!isSecureContext)
    return "Browsers keep files only for an address that starts with https, or one on this computer. Open Backtrail there.";
  try {
    localStorage.getItem(TOLD);
  } catch {
    return "This browser is set to let the site store nothing. Allow its cookies and site data, which never leave the browser, and reload.";
  }
  holdVersion();
  return "";
}

async function askToPersist() {
  if ((await navigator.storage.persist()) || localStorage.getItem(TOLD)) return;
  localStorage.setItem(TOLD, "yes");
  toast("Your work is saved in this browser, which has not promised to keep it.", {
    label: "Keep it safe",
    act: showLibraryFile,
  });
}

/** Called once the first view is shown, so that nothing here holds that up. */
export async function settleIn() {
  keepForOffline();
  if (!(await storesFiles()))
    return warn(
      "storage",
      "This browser refuses to store files, as some do in a private window. Your work is lost when this tab is closed or reloaded, unless you download it under Library, File.",
    );
  // Some browsers ask the user, who should have something to keep by then.
  const firstChange = new AbortController();
  onDelivery(() => {
    firstChange.abort();
    askToPersist();
  }, firstChange.signal);
}
