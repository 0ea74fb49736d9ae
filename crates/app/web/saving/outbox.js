// Changes on their way to the library. They go in order, wait in the browser's storage until they
// are saved, and are sent again for as long as that fails. Their tickets make a repeat harmless.

import { sentence, toast } from "../dom.js";
import { post, Refusal } from "../server.js";
import { warn } from "./banner.js";
import { feelPulse, libraryName, tellOtherTabs } from "./pulse.js";

/** @typedef {Record<string, unknown>} Fields */

/**
 * @typedef {{do: string, gesture?: string, content?: Fields, view?: Fields, was?: Fields} & Fields} Change
 * @typedef {{address: string, serial: number, change: Change}} Letter
 * @typedef {(address: string, reply: any) => void} Listener `reply` is undefined if the change was refused.
 */

/** A key is this, a library's name and a sender, with colons between. 1 is the version of what it holds. */
const KEY = "unsaved-1";
const RETRY_AFTER = 500;
/** How long a page waits for what its predecessor left unsaved, before it shows the library without. */
const WAIT_FOR_LEFTOVERS = 300;

/** @type {Set<Listener>} */
const listeners = new Set();

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

class Outbox {
  /** The first is being sent. @type {Letter[]} */
  letters;
  /** Settles once no letter is left. */
  emptied = Promise.resolve();
  isStored = true;
  #serial = 0;

  /** @param {string} key */
  constructor(key) {
    this.key = key;
    this.letters = JSON.parse(localStorage.getItem(key) ?? "[]");
    if (this.letters.length > 0) this.emptied = this.#deliver();
  }

  /** @param {string} address @param {Change} change */
  add(address, change) {
    const waiting = this.letters.length > 1 ? this.letters.at(-1) : undefined;
    if (waiting?.address === address && change.gesture && waiting.change.gesture === change.gesture) {
      waiting.change = joined(waiting.change, change);
    } else {
      this.#serial += 1;
      this.letters.push({ address, serial: this.#serial, change });
    }
    this.#store();
    if (this.letters.length === 1) this.emptied = this.#deliver();
  }

  #store() {
    try {
      if (this.letters.length > 0) localStorage.setItem(this.key, JSON.stringify(this.letters));
      else localStorage.removeItem(this.key);
      this.isStored = true;
      warn("browser", "");
    } catch {
      this.isStored = false;
    }
  }

  async #deliver() {
    while (this.letters.length > 0) {
      const reply = await this.#sendUntilAnswered(this.letters[0]);
      const [{ address }] = this.letters.splice(0, 1);
      const isLast = this.letters.length === 0;
      this.#store();
      tellOtherTabs();
      for (const listener of listeners) listener(address, reply);
      // A listener may have added a letter, and with it another round of deliveries.
      if (isLast) return;
    }
  }

  /** @param {Letter} letter */
  async #sendUntilAnswered({ address, serial, change }) {
    const [, library, sender] = this.key.split(":");
    for (;;) {
      try {
        const reply = await post(`${address}/change`, { ...change, ticket: { library, sender, serial } });
        warn("library", "");
        return reply;
      } catch (error) {
        const cause = error instanceof Error ? error.message : "";
        if (error instanceof Refusal && error.isFinal) return void toast(sentence(cause));
        if (error instanceof Refusal && error.status !== 0)
          warn("library", `Not saved yet: ${cause}. Your changes are kept, and saved as soon as they can be.`);
        if (!this.isStored)
          warn("browser", "Your changes are not saved, and the browser has no room for them. Keep this tab open.");
        await Promise.all([feelPulse(), pause(RETRY_AFTER)]);
      }
    }
  }
}

/** Two settings of one gesture as one, so that typing does not store a text for each key. @param {Change} first @param {Change} second */
function joined(first, second) {
  const typedOnlyNow = Object.entries(second.was ?? {}).filter(([name]) => !(name in (first.content ?? {})));
  return {
    ...first,
    content: { ...first.content, ...second.content },
    view: { ...first.view, ...second.view },
    was: { ...first.was, ...Object.fromEntries(typedOnlyNow) },
  };
}

/** @type {Outbox | undefined} */
let own;
/** @type {Promise<unknown> | undefined} */
let leftovers;

/** A tab holds its key's lock for life, so the lock passes to another tab just when the letters should. */
function ownOutbox() {
  if (!own) {
    own = new Outbox(`${KEY}:${libraryName()}:${crypto.randomUUID()}`);
    navigator.locks.request(own.key, () => new Promise(() => {}));
    addEventListener("beforeunload", (event) => own?.isStored || event.preventDefault());
  }
  return own;
}

/** @param {string | null} key */
function inherit(key) {
  if (!key?.startsWith(`${KEY}:${libraryName()}:`) || inherited.has(key)) return undefined;
  inherited.add(key);
  return navigator.locks.request(key, () => new Outbox(key).emptied);
}

/** @type {Set<string>} */
const inherited = new Set();

/** Sends what closed or reloaded tabs left unsaved, now and from now on. */
export function sendLeftovers() {
  if (!leftovers) {
    libraryName();
    addEventListener("storage", (event) => inherit(event.key));
    leftovers = Promise.race([Promise.all(Object.keys(localStorage).map(inherit)), pause(WAIT_FOR_LEFTOVERS)]);
  }
  return leftovers;
}

/** @param {string} address @param {Change} change */
export function send(address, change) {
  ownOutbox().add(address, change);
}

/** This tab's changes to a document that are not saved yet, in order. @param {string} address */
export function unsaved(address) {
  return (own?.letters ?? []).filter((letter) => letter.address === address).map((letter) => letter.change);
}

/** Settles once this tab's changes are all saved. */
export function allSaved() {
  return own?.emptied ?? Promise.resolve();
}

/** @param {Listener} listener @param {AbortSignal} signal */
export function onDelivery(listener, signal) {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}
