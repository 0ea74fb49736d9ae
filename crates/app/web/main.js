// Shows the view that the address names.

import { box, fill, glyph, notice, sentence, toast } from "./dom.js";
import { openText, randomGame } from "./parts/new-game.js";
import { get, Refusal } from "./server.js";
import { CreateView } from "./views/create.js";
import { DesignView } from "./views/design.js";
import { LibraryView } from "./views/library.js";
import { PlayView } from "./views/play.js";
import { QueensView } from "./views/queens.js";

/** The view for an address, or the number of a game to go to. @returns {Promise<HTMLElement | number>} */
async function resolve() {
  const [, name, ...rest] = location.hash.split("/");
  const argument = decodeURIComponent(rest.join("/"));
  if (name === "library") return new LibraryView();
  if (name === "create") return new CreateView();
  if (name === "queens") return new QueensView();
  if (name === "design") return new DesignView();
  if (name === "puzzle") return openText(argument);
  if (name === "play" && argument) return new PlayView(await get(`games/${Number(argument)}`));
  const last = Number(localStorage.getItem("game"));
  return get(`games/${last}`).then(
    () => last,
    () => randomGame("easy"),
  );
}

async function route() {
  const address = location.hash;
  const view = await resolve().catch((error) => {
    return box("card", notice("bad", "This cannot be opened", sentence(error.message)));
  });
  if (address !== location.hash) return;
  if (typeof view === "number") return location.replace(`#/play/${view}`);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = address.startsWith(link.getAttribute("href") ?? "") ? "page" : null;
  }
  fill(document.querySelector("main") ?? document.body, view);
}

function setUpTheme() {
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "";
  const toggle = document.getElementById("theme");
  toggle?.append(glyph("moon"));
  toggle?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  });
}

// Any request may be refused, and the player is told in the same way for all.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(sentence(event.reason.message));
});
addEventListener("hashchange", route);
setUpTheme();
route();
