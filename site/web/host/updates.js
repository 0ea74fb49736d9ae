// Keeping the app for use without a network, and offering a new version.

import { toast } from "../dom.js";

/** This version's folder. */
const folder = new URL("..", import.meta.url).href;

/** While a tab holds this lock, the service worker keeps that version's files. */
export function holdVersion() {
  navigator.locks.request(folder, { mode: "shared" }, () => new Promise(() => {}));
}

export async function keepForOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  serviceWorker.onmessage = ({ data: latest }) => {
    if (latest !== folder)
      toast("A new version of Backtrail is ready.", { label: "Reload", act: () => location.reload() });
  };
  const askForVersion = () => serviceWorker.controller?.postMessage("");
  serviceWorker.oncontrollerchange = askForVersion;
  askForVersion();
  // Without a network or without room, a later visit tries again.
  const registration = await serviceWorker.register("offline.js").catch(() => undefined);
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration?.update().catch(() => {}));
}

export async function isKeptForOffline() {
  return Boolean((await navigator.serviceWorker?.getRegistration())?.active);
}
