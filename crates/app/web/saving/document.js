// A document that a view has open: what the library holds, and this tab's changes on their way there.

import { sentence, toast } from "../dom.js";
import { coalesced, get } from "../server.js";
import { isCutOff } from "./banner.js";
import { onDelivery, send, unsaved } from "./outbox.js";
import { onLibraryChange } from "./pulse.js";

/** @import {Change, Fields} from "./outbox.js" */

/** Typing without a pause of this many milliseconds is undone as one. */
const PAUSE = 700;

/**
 * Any document, with its undo and redo.
 * @template {{canUndo: boolean, canRedo: boolean}} Saved
 */
export class OpenDocument {
  #listeners = new EventTarget();
  #deliveries = 0;
  /** The library may hold a change that no answer has shown yet. */
  #isBehind = false;

  /** @param {string} address As in `games/12`. @param {Saved} saved What the server last said of it. */
  constructor(address, saved) {
    this.address = address;
    this.saved = saved;
  }

  /** Keeps in step with the library until `signal` aborts. @param {AbortSignal} signal */
  follow(signal) {
    onLibraryChange(this.#reload, signal);
    onDelivery((address, reply) => {
      if (address !== this.address) return;
      const { notice, ...saved } = reply ?? this.saved;
      if (notice) toast(sentence(notice));
      this.#deliveries += 1;
      this.saved = saved;
      this.#announce();
      if (this.#isBehind && this.unsaved.length === 0) this.#reload();
    }, signal);
    // It may have changed since it was loaded.
    this.#reload();
  }

  /** Calls `listener` whenever there may be something else to show. @param {() => unknown} listener */
  onChange(listener) {
    this.#listeners.addEventListener("change", listener);
  }

  #announce() {
    this.#listeners.dispatchEvent(new Event("change"));
  }

  #reload = coalesced(async () => {
    const deliveries = this.#deliveries;
    const saved = await get(this.address).catch(() => this.saved);
    // There is no telling whether this or the answer to a change of our own is the later, so ask again.
    this.#isBehind = deliveries !== this.#deliveries || this.unsaved.length > 0;
    if (this.#isBehind) return void (this.unsaved.length === 0 && this.#reload());
    if (JSON.stringify(saved) === JSON.stringify(this.saved)) return;
    this.saved = saved;
    this.#announce();
  });

  get unsaved() {
    return unsaved(this.address);
  }

  /** The unsaved changes that no unsaved undo has taken back. */
  get standing() {
    return stepsOf(this.unsaved).done.flat();
  }

  get canUndo() {
    return this.saved.canUndo || stepsOf(this.unsaved).done.length > 0;
  }

  get canRedo() {
    return this.saved.canRedo || stepsOf(this.unsaved).undone.length > 0;
  }

  /** @param {Change} change */
  change(change) {
    send(this.address, change);
    this.#announce();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { done, undone } = stepsOf(this.unsaved);
    const wouldShow = (way === "undo" ? done : undone).at(-1)?.length;
    // Unseen, it would be pressed again and again, and the next change would make that final.
    if (isCutOff() && !wouldShow) toast(`Saved steps cannot be ${way}ne until Backtrail is back.`);
    else this.change({ do: way });
  }
}

/** Whether a change is one that undo takes back, and not one of the clock or the view. @param {Change} change */
function isUndoable(change) {
  return change.do === "set" ? Object.keys(change.content ?? {}).length > 0 : change.do !== "played";
}

/**
 * The steps of the history that unsaved changes make. An empty step stands for a saved one, which
 * only the library can cross.
 * @param {Change[]} changes
 */
function stepsOf(changes) {
  /** @type {Change[][]} */
  const done = [];
  /** @type {Change[][]} */
  let undone = [];
  for (const change of changes.filter(isUndoable)) {
    const latest = done.at(-1);
    if (change.do === "undo") undone.push(done.pop() ?? []);
    else if (change.do === "redo") done.push(undone.pop() ?? []);
    else {
      if (change.gesture && undone.length === 0 && latest?.[0]?.gesture === change.gesture) latest.push(change);
      else done.push([change]);
      undone = [];
    }
  }
  return { done, undone };
}

/**
 * @template {Fields} Content
 * @typedef {object} Stored
 * @property {number} id
 * @property {string} kind
 * @property {Content} content
 * @property {Fields} view
 * @property {boolean} removed
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * A document whose fields the page sets: a draft, a queens board or a design. Tabs that set
 * different fields keep each other's work, so give each cell or rule a field of its own.
 * @template {Fields} Content
 * @extends {OpenDocument<Stored<Content>>}
 */
export class FieldDocument extends OpenDocument {
  #typing = { name: "", gesture: "", at: 0 };

  /** @param {Stored<Content>} saved */
  constructor(saved) {
    super(`documents/${saved.id}`, saved);
  }

  /** The work, with the unsaved changes in it. */
  get content() {
    return /** @type {Content} */ (this.#shown("content"));
  }

  /** What undo leaves alone. */
  get view() {
    return this.#shown("view");
  }

  /** @param {"content" | "view"} part @returns {Fields} */
  #shown(part) {
    const changes = part === "content" ? this.standing : this.unsaved;
    const fields = Object.assign({}, this.saved[part], ...changes.map((change) => change[part]));
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  }

  /** One step of the history. `null` takes a field out. @param {Fields} content @param {Fields} [view] */
  set(content, view = {}) {
    this.change({ do: "set", content, view });
  }

  /** @param {Fields} view */
  setView(view) {
    this.set({}, view);
  }

  /**
   * Sets a text of many lines, keeping what other tabs have done to its other lines.
   * @param {string} name @param {string} text @param {Fields} [view] @param {string} [gesture]
   */
  setText(name, text, view = {}, gesture = "") {
    this.change({ do: "set", content: { [name]: text }, was: { [name]: this.content[name] }, view, gesture });
  }

  /** The gesture that makes a run of keys in one field a single step. @param {string} name */
  typing(name) {
    const goesOn = this.#typing.name === name && performance.now() - this.#typing.at < PAUSE;
    this.#typing = { name, gesture: goesOn ? this.#typing.gesture : crypto.randomUUID(), at: performance.now() };
    return this.#typing.gesture;
  }

  /** @param {string} name */
  rename(name) {
    this.change({ do: "set", content: { name }, gesture: this.typing("name") });
  }
}
