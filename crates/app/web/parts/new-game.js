// Ways to start a game, and how a puzzle is named.

import { box, button, dialog, element, field, fill, menu, notice, sentence } from "../dom.js";
import { get, post, Refusal, upload } from "../server.js";
import { isLink, openLink } from "./links.js";

export const LEVELS = ["easy", "medium", "hard", "expert", "extreme"];

const USUAL_SIZE = 9;
/** The status of a search that ran out of time, and how many of those a puzzle is given. */
const TOO_SLOW = 503;
const MOST_TRIES = 6;

/** What was last asked for. */
let latest = { kind: "classic", size: USUAL_SIZE };

/** @param {import("../types.js").Entry} entry */
export function nameOf(entry) {
  return entry.title || `Puzzle ${entry.id}`;
}

/** @param {{level: string | null, rating: string | null}} rated */
export function levelBadge({ level, rating }) {
  return element("span", { className: `badge ${level ?? ""}` }, level ? `${level} ${rating}` : "Not rated yet");
}

/** The number of an unplayed puzzle of a level, made afresh if need be. @param {string} level */
export async function randomGame(level) {
  /** @type {{id: number}} */
  const { id } = await post("puzzles/random", { level, progress: "new", generate: true });
  return id;
}

/** The library's number for a puzzle in any format, or in a `#/puzzle/` address of any Backtrail. It is added if it is new. @param {string} text */
export async function openText(text) {
  const [, linked] = /^\s*\S*#\/puzzle\/(\S+)\s*$/.exec(text) ?? [];
  const puzzle = new Blob([linked ? decodeURIComponent(linked) : text]);
  /** @type {import("../types.js").Imported} */
  const { first, notUnique } = await upload("puzzles/import?variants=true", puzzle);
  if (first !== null) return first;
  throw new Refusal(400, notUnique.count ? await upload("games/fault", puzzle) : "there is no puzzle there");
}

/** The address of what was pasted, which a link may make something other than a game. @param {string} text */
async function openPasted(text) {
  return isLink(text) ? openLink(text) : `#/play/${await openText(text)}`;
}

/** @typedef {{name: string, sizes: {size: number, levels: string[]}[]}} Kind */
/** @typedef {{kind: string, size: number, level: string}} Order */

/** Makes a puzzle. The core gives up after a while, so it is asked again for as long as one is wanted. @param {Order} order @param {() => boolean} isWanted @returns {Promise<number>} */
async function make(order, isWanted) {
  if (order.kind === "classic" && order.size === USUAL_SIZE) {
    // One that waits in the library comes first, but the library has other sizes too.
    const id = await randomGame(order.level);
    if ((await get(`games/${id}`)).entry.shape.size === USUAL_SIZE) return id;
  }
  for (let tries = 1; ; tries++) {
    try {
      return (await post("games/new", order)).id;
    } catch (error) {
      if (!(error instanceof Refusal && error.status === TOO_SLOW && isWanted())) throw error;
      if (tries === MOST_TRIES) throw new Refusal(400, "no such puzzle turned up; try another level or size");
    }
  }
}

/** Menus of the kinds and their sizes, and a button for each level. @param {Kind[]} kinds @param {(order: Order) => unknown} place */
function orderForm(kinds, place) {
  const names = kinds.map(({ name }) => /** @type {[string, string]} */ ([name, sentence(name).slice(0, -1)]));
  const kind = menu("Kind", names, () => offer());
  const size = menu("Size", [], () => offer());
  const levels = box("levels");
  const offer = (wanted = Number(size.value)) => {
    const { sizes } = kinds[kind.selectedIndex];
    const chosen = sizes.find((it) => it.size === wanted) ?? sizes.find((it) => it.size === USUAL_SIZE) ?? sizes[0];
    fill(size, ...sizes.map((it) => element("option", { value: String(it.size) }, `${it.size}x${it.size}`)));
    size.value = String(chosen.size);
    const key = (/** @type {string} */ level) => {
      const made = button(level, () => {
        latest = { kind: kind.value, size: chosen.size };
        return place({ ...latest, level });
      });
      made.disabled = !chosen.levels.includes(level);
      return made;
    };
    fill(levels, ...LEVELS.map(key));
  };
  kind.value = latest.kind;
  offer(latest.size);
  return box("stack", box("even", field("Kind", kind), field("Size", size)), levels);
}

export async function chooseGame() {
  /** @type {Kind[]} */
  const kinds = await get("games/kinds");
  const state = element("div", { role: "status" });
  let requests = 0;
  /** Only the latest request opens its game, and only if the dialog is still open. @param {string} doing @param {(isWanted: () => boolean) => Promise<string>} find Gives its address. */
  const start = async (doing, find) => {
    const request = ++requests;
    const isWanted = () => chooser.open && request === requests;
    fill(state, box("row", element("progress", { "aria-label": doing }), doing));
    try {
      const address = await find(isWanted);
      if (!isWanted()) return;
      location.hash = address;
      chooser.close();
    } catch (error) {
      if (isWanted()) fill(state, notice("bad", sentence(error instanceof Error ? error.message : String(error))));
    }
  };
  const pasted = element("textarea", { rows: 3, spellcheck: false });
  const chooser = dialog(
    "New game",
    orderForm(kinds, (order) =>
      start("Making your puzzle…", async (isWanted) => `#/play/${await make(order, isWanted)}`),
    ),
    field("Or paste a puzzle in any format, or a link to one", pasted),
    state,
    box(
      "row",
      button("Play this puzzle", () => start("Checking it…", () => openPasted(pasted.value)), { look: "primary" }),
      element("a", { className: "button", href: "#/library", onclick: () => chooser.close() }, "Pick from the library"),
    ),
  );
}
