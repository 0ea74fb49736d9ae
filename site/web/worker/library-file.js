// The library's file and its journal. Only one worker in all tabs can have them open, so each takes
// them for one request. An idle or frozen tab then holds nothing, and a crashed one's lock lapses.

import { journalOf, librariesFolder, lockOf } from "../host/places.js";
import { borrow } from "./memory-file.js";

/**
 * @typedef {Pick<FileSystemSyncAccessHandle, "truncate" | "flush" | "getSize"> & {
 *   read(bytes: Uint8Array, options: {at: number}): number,
 *   write(bytes: Uint8Array, options: {at: number}): number,
 *   close(): unknown
 * }} OpenFile
 */

/** A worker that was ended gives up its lock at once, but its files only seconds later. */
const WAIT_FOR_FILE = 4000;
const BETWEEN_TRIES = 20;

let name = "";
/** @type {MessagePort | undefined} */
let lender;
/** The library and its journal. @type {OpenFile[]} */
let files = [];
let unlock = async () => {};

/** @param {string} chosen @param {MessagePort} [port] To the page, which has the file if the browser stores none. */
export function choose(chosen, port) {
  name = chosen;
  lender = port;
}

/** @param {string} fileName */
async function open(fileName) {
  const deadline = performance.now() + WAIT_FOR_FILE;
  for (;;) {
    try {
      const handle = await (await librariesFolder()).getFileHandle(fileName, { create: true });
      return await handle.createSyncAccessHandle();
    } catch (error) {
      const { name: kind, message } = /** @type {DOMException} */ (error);
      if (kind === "QuotaExceededError") throw new Error("the library's storage is full");
      if (performance.now() > deadline) throw new Error(`the browser does not let the library be opened (${message})`);
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_TRIES));
    }
  }
}

export async function take() {
  await new Promise((granted, refused) => {
    const held = navigator.locks.request(lockOf(name), () => {
      const { promise, resolve } = Promise.withResolvers();
      unlock = async () => {
        resolve(undefined);
        await held;
      };
      granted(undefined);
      return promise;
    });
    held.catch(refused);
  });
  if (lender) files = await borrow(lender);
  else for (const fileName of [name, journalOf(name)]) files.push(await open(fileName));
}

/** Also after a `take` that failed. */
export async function release() {
  for (const file of files.splice(0)) await file.close();
  await unlock();
}

/** @param {boolean} isJournal */
function file(isJournal) {
  return files[Number(isJournal)];
}

/** @param {boolean} isJournal @param {Uint8Array} bytes @param {number} at */
export function read(isJournal, bytes, at) {
  return file(isJournal).read(bytes, { at });
}

/** @param {boolean} isJournal @param {Uint8Array} bytes @param {number} at */
export function write(isJournal, bytes, at) {
  // Some browsers tell of a full storage only by this count.
  if (file(isJournal).write(bytes, { at }) !== bytes.length)
    throw new DOMException("the library's storage is full", "QuotaExceededError");
}

/** @param {boolean} isJournal @param {number} length */
export function truncate(isJournal, length) {
  file(isJournal).truncate(length);
}

/** @param {boolean} isJournal */
export function flush(isJournal) {
  file(isJournal).flush();
}

/** @param {boolean} isJournal */
export function size(isJournal) {
  return file(isJournal).getSize();
}
