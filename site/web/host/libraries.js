// The libraries that this browser keeps, and which of them is open.

import { journalOf, librariesFolder, lockOf } from "./places.js";

/** The key in localStorage that names the open one, unless that is the first. */
const CHOSEN = "library-file-1";
const FIRST = "library.sqlite";

/** The library's bytes, if the browser stores no files. @type {Uint8Array} */
let inMemory = new Uint8Array();
/** @type {string | undefined} */
let opened;
/** @type {Promise<boolean> | undefined} */
let stores;

/** It stays the same for as long as the page does, as the page's numbers belong to it. */
export function openLibrary() {
  if (!opened) {
    opened = localStorage.getItem(CHOSEN) ?? FIRST;
    addEventListener("storage", ({ key }) => key === CHOSEN && showLibraryAfresh());
  }
  return opened;
}

function showLibraryAfresh() {
  history.replaceState(null, "", "#/library");
  location.reload();
}

/** Opens another one in every tab. @param {string} library */
export function switchTo(library) {
  localStorage.setItem(CHOSEN, library);
  showLibraryAfresh();
}

export function nameForNew() {
  return `library-${new Date().toISOString().replaceAll(/\D/g, "")}.sqlite`;
}

export function storesFiles() {
  stores ??= librariesFolder().then(
    () => true,
    () => false,
  );
  return stores;
}

/** A worker's line to the library in memory. It sends changed bytes, or nothing to borrow them. */
export function lend() {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: changed }) => {
    inMemory = changed ?? inMemory;
    port1.postMessage(changed ? undefined : inMemory);
  };
  return port2;
}

/** All but the open one, the latest changed first. */
export async function otherLibraries() {
  /** @type {File[]} */
  const files = [];
  for await (const handle of (await librariesFolder()).values()) {
    const isOther = handle.name.endsWith(".sqlite") && handle.name !== openLibrary();
    if (isOther && handle instanceof FileSystemFileHandle) files.push(await handle.getFile());
  }
  return files.filter((file) => file.size > 0).sort((a, b) => b.lastModified - a.lastModified);
}

/** The file just as it is, for one that the core refuses. @param {string} library */
export function bytesOf(library) {
  return navigator.locks.request(lockOf(library), async () => {
    const handle = await (await librariesFolder()).getFileHandle(library);
    return (await handle.getFile()).arrayBuffer();
  });
}

/** @param {string} library */
export function erase(library) {
  return navigator.locks.request(lockOf(library), async () => {
    const folder = await librariesFolder();
    for await (const name of folder.keys()) {
      if (name === library || name === journalOf(library)) await folder.removeEntry(name);
    }
  });
}
