// Finding, starting and adopting the documents whose fields the page sets.

import { get, post, Refusal } from "../server.js";
import { FieldDocument } from "./document.js";
import { libraryName } from "./pulse.js";

/** @import {Fields} from "./outbox.js" */
/** @import {Stored} from "./document.js" */

/** Each kind's view, and what it is called. */
export const KINDS = {
  draft: { view: "create", noun: "draft" },
  queens: { view: "queens", noun: "board" },
  design: { view: "design", noun: "design" },
};

/** @typedef {keyof typeof KINDS} Kind */
/** @typedef {{id: number, kind: Kind, name: string, changed: number}} Summary */
/** @typedef {{content: Fields, view?: Fields}} Start */

/** @param {{id: number, kind: string}} document */
export function addressOf({ id, kind }) {
  return `#/${KINDS[/** @type {Kind} */ (kind)].view}/${id}`;
}

/** What an unnamed document goes by. @param {{id: number, kind: string}} document */
export function standInName({ id, kind }) {
  return `Untitled ${KINDS[/** @type {Kind} */ (kind)].noun} ${id}`;
}

/** Adds a document to the library, and returns its address. @param {Kind} kind @param {Start} start */
export async function startDocument(kind, start) {
  return addressOf(await post("documents", { kind, ...start }));
}

/** @param {Kind} kind */
function lastOpenedKey(kind) {
  return `opened:${libraryName()}:${kind}`;
}

/**
 * The document that an address names. Without a number, the address of the one to go on with.
 * @param {Kind} kind @param {string} id @param {() => Start} first For a library that has none.
 * @returns {Promise<FieldDocument<any> | string>}
 */
export async function openDocument(kind, id, first) {
  if (!id) return navigator.locks.request(`first ${kind}`, () => addressOfLatest(kind, first));
  /** @type {Stored<Fields>} */
  const saved = await get(`documents/${encodeURIComponent(id)}`);
  if (saved.kind !== kind) throw new Refusal(404, `there is no ${KINDS[kind].noun} ${id} in the library`);
  localStorage.setItem(lastOpenedKey(kind), id);
  return new FieldDocument(saved);
}

/** @param {Kind} kind @param {() => Start} first */
async function addressOfLatest(kind, first) {
  const id = localStorage.getItem(lastOpenedKey(kind));
  /** @type {Stored<Fields> | undefined} */
  const opened = id ? await get(`documents/${id}`).catch(() => undefined) : undefined;
  if (opened && !opened.removed) return addressOf(opened);
  /** @type {{entries: Summary[]}} */
  const { entries } = await get(`documents?kind=${kind}`);
  return entries.length > 0 ? addressOf(entries[0]) : startDocument(kind, first());
}

/**
 * Adds a draft that an earlier release kept in the browser, once to each library. It stays in the
 * browser too, as this library may be only a passing one.
 * @param {string} key @param {Kind} kind @param {(kept: string) => Start | undefined} read
 */
export async function adopt(key, kind, read) {
  const kept = localStorage.getItem(key);
  const start = kept === null ? undefined : read(kept);
  if (!kept || !start) return;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(kept)));
  const ticket = { library: libraryName(), sender: `${key} ${btoa(String.fromCharCode(...digest))}`, serial: 1 };
  /** @type {Stored<Fields> | null} */
  const adopted = await post("documents", { kind, ...start, ticket });
  if (adopted) localStorage.setItem(lastOpenedKey(kind), String(adopted.id));
}
