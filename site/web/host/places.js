// Where libraries are in the browser's private file system. Pages and workers both load this.

/** 1 is the version of the layout: each library is a SQLite file here, with its rollback journal beside it. */
const FOLDER = "backtrail-1";

export async function librariesFolder() {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
}

/** @param {string} library */
export function journalOf(library) {
  return `${library}-journal`;
}

/** Whoever opens a library's file holds the Web Lock of this name. @param {string} library */
export function lockOf(library) {
  return `${FOLDER}/${library}`;
}
