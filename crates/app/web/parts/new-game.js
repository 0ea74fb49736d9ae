// Ways to start a game, and how a puzzle is named.

import { box, button, dialog, element, field, fill, notice, sentence } from "../dom.js";
import { importPuzzles, post, Refusal } from "../server.js";

export const LEVELS = ["easy", "medium", "hard", "expert", "extreme"];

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

/** The library's number for a puzzle in any format, which is added if it is new. @param {string} text */
export async function openText(text) {
  const { first, notUnique } = await importPuzzles(text);
  if (first !== null) return first;
  throw new Refusal(
    400,
    notUnique.count ? "that puzzle does not have exactly one solution" : "there is no puzzle there",
  );
}

export function chooseGame() {
  const problem = element("div", { role: "alert" });
  const start = async (/** @type {Promise<number>} */ id) => {
    try {
      location.hash = `#/play/${await id}`;
      chooser.close();
    } catch (error) {
      fill(problem, notice("bad", sentence(error instanceof Error ? error.message : String(error))));
    }
  };
  const pasted = element("textarea", { rows: 4, spellcheck: false });
  const chooser = dialog(
    "New game",
    box("levels", ...LEVELS.map((level) => button(level, () => start(randomGame(level))))),
    field("Or paste a puzzle, in any format", pasted),
    problem,
    box(
      "row",
      button("Play this puzzle", () => start(openText(pasted.value)), { look: "primary" }),
      element("a", { className: "button", href: "#/library", onclick: () => chooser.close() }, "Pick from the library"),
    ),
  );
}
