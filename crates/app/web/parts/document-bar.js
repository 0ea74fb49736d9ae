// What every draft, queens board and design has above it: its name, undo and redo, New and Open.

import { box, button, dialog, element, iconButton } from "../dom.js";
import { KINDS, standInName, startDocument } from "../saving/opening.js";
import { DocumentList, setRemoved } from "./document-list.js";
import { linkOpener } from "./links.js";

/** @import {FieldDocument} from "../saving/document.js" */
/** @import {Kind, Start} from "../saving/opening.js" */

/**
 * Undo or redo, if a key asks for one. A layout without Latin letters goes by the key's place.
 * @param {KeyboardEvent} event
 */
export function wayOf(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  const letter = /^\p{ASCII}+$/u.test(event.key)
    ? event.key.toLowerCase()
    : event.code.replace("Key", "").toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" ? "redo" : undefined;
}

/**
 * Also keeps the document in step, and gives it the keys for undo, until `signal` aborts.
 * @param {FieldDocument<any>} opened
 * @param {AbortSignal} signal
 * @param {{fresh: () => Start, others?: () => HTMLElement}} options `others` are more things to open.
 */
export function documentBar(opened, signal, { fresh, others }) {
  const { id } = opened.saved;
  const kind = /** @type {Kind} */ (opened.saved.kind);
  const name = element("input", {
    className: "name",
    maxLength: 200,
    placeholder: standInName(opened.saved),
    "aria-label": "Title",
    oninput: () => opened.rename(name.value),
  });
  const undo = iconButton("Undo", "undo", () => opened.travel("undo"));
  const redo = iconButton("Redo", "redo", () => opened.travel("redo"));
  const removal = box(
    "notice hint row",
    `This ${KINDS[kind].noun} is removed.`,
    button("Restore", () => setRemoved(id, false)),
  );
  const draw = () => {
    const title = opened.content.name ?? "";
    if (name.value !== title) name.value = title;
    undo.disabled = !opened.canUndo;
    redo.disabled = !opened.canRedo;
    removal.hidden = !opened.saved.removed;
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const way = wayOf(event);
    const isForeign = event.target instanceof Element && event.target.closest("dialog, solve-window");
    if (!way || isForeign || event.defaultPrevented) return;
    event.preventDefault();
    opened.travel(way);
  };
  opened.onChange(draw);
  opened.follow(signal);
  addEventListener("keydown", onKey, { signal });
  draw();
  return box(
    "row document-bar",
    name,
    undo,
    redo,
    button("New", async () => location.assign(await startDocument(kind, fresh()))),
    button("Open", () => chooseDocument(kind, others?.())),
    removal,
  );
}

/** @param {Kind} kind @param {HTMLElement | undefined} others */
function chooseDocument(kind, others) {
  const removed = element("details", {}, element("summary", {}, "Removed"), new DocumentList({ kind, removed: true }));
  const kept = new DocumentList({ kind, removed: false });
  const made = dialog(`Open a ${KINDS[kind].noun}`, kept, others, linkOpener(), removed);
  // The address does not change for the document that is open already.
  made.addEventListener("click", (event) => event.target instanceof HTMLAnchorElement && made.close());
}
