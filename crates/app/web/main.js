// Shows the view that the address names.

import { box, button, element, fill, notice, sentence, toast } from "./dom.js";
import { showLibraryFile } from "./host/library-dialog.js";
import { prepare, settleIn } from "./host/upkeep.js";
import { openLink } from "./parts/links.js";
import { openText, randomGame } from "./parts/new-game.js";
import { sendLeftovers } from "./saving/outbox.js";
import { onLibraryChange, startPulse } from "./saving/pulse.js";
import { get, Refusal } from "./server.js";
import { setUpTheme } from "./theme.js";
import { openCreate } from "./views/create.js";
import { openDesign } from "./views/design.js";
import { LibraryView } from "./views/library.js";
import { PlayView } from "./views/play.js";
import { openQueens } from "./views/queens.js";

/** The address could not be opened while the server was down. */
let isWaiting = false;
const main = document.querySelector("main") ?? document.body;
const firstView = Promise.withResolvers();

/** The view for an address, or another address to go to. @returns {Promise<HTMLElement | string>} */
async function resolve() {
  await sendLeftovers();
  const [, name, ...rest] = location.hash.split("?")[0].split("/");
  const argument = decodeURIComponent(rest.join("/"));
  if (name === "library") return new LibraryView();
  if (name === "create") return openCreate(argument);
  if (name === "queens") return openQueens(argument);
  if (name === "design") return openDesign(argument);
  if (name === "link") return openLink(`#/link/${argument}`);
  if (name === "puzzle") return `#/play/${await openText(decodeURIComponent(location.hash.slice("#/puzzle/".length)))}`;
  if (name === "play" && argument) return new PlayView(await get(`games/${encodeURIComponent(argument)}`));
  const last = Number(localStorage.getItem("game"));
  const id = await get(`games/${last}`).then(
    () => last,
    () => randomGame("easy"),
  );
  return `#/play/${id}`;
}

async function route() {
  const address = location.hash;
  isWaiting = false;
  for (const open of document.querySelectorAll("dialog")) open.close();
  const view = await resolve().catch((error) => {
    isWaiting = error instanceof Refusal && !error.isFinal;
    const cause = error instanceof URIError ? "the address is damaged, or cut short" : error.message;
    const way = element("a", { className: "button", href: "#/library" }, "Go to the library");
    const rescue = error.status > 0 && button("Library file", showLibraryFile);
    return box("card", notice("bad", "This cannot be opened", sentence(cause), isWaiting ? rescue : way));
  });
  if (address !== location.hash) return;
  if (typeof view === "string") return location.replace(view);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = address.startsWith(link.getAttribute("href") ?? "") ? "page" : null;
  }
  fill(main, view);
  firstView.resolve(undefined);
}

// Any request may be refused, and the player is told in the same way for all.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(sentence(event.reason.message));
});

async function start() {
  const obstacle = prepare();
  if (obstacle) return fill(main, box("card", notice("bad", "Backtrail cannot run here", obstacle)));
  setUpTheme();
  await startPulse();
  addEventListener("hashchange", route);
  onLibraryChange(() => isWaiting && route());
  route();
  await firstView.promise;
  settleIn();
}

start();
