// Requests to the cores in this tab's workers, answered as the server would.

import { Core, NoCore } from "./core.js";
import { Pool } from "./pool.js";

/** Enough that a game is saved beside a hint and a new puzzle. */
const MOST_AT_ONCE = 4;

let isChecked = false;
let isWorkWanted = false;
let isWorking = false;

/** Rates what was imported, on a worker that lasts for as long as that does. */
async function work() {
  isWorkWanted = true;
  if (isWorking) return;
  isWorking = true;
  const core = new Core();
  while (isWorkWanted) {
    isWorkWanted = false;
    // A failure shows itself to the next request.
    if (await core.ask({ do: "work" }).catch(() => false)) isWorkWanted = true;
  }
  core.end();
  isWorking = false;
}

/** @param {"core" | "core-tools"} module */
function startCore(module) {
  const core = new Core({ core: module, opening: isChecked ? "Again" : "First" });
  core.opened.then(() => {
    isChecked ||= !core.ended;
    core.onwake = work;
  });
  return core;
}

const playing = new Pool(() => startCore("core"), MOST_AT_ONCE);
const tools = new Pool(() => startCore("core-tools"), MOST_AT_ONCE);
/** A design's run stays in the core that began it. */
const designRuns = new Pool(() => new Core({ core: "core-tools" }), 1);
const printing = new Pool(() => new Core({ core: "core-printing" }), 1);

/** Each module answers its own part of the core's `routes.rs`. @param {string} address */
function poolFor(address) {
  const [path] = address.split("?");
  if (path === "outline/run" || path === "outline/stop") return designRuns;
  if (path.endsWith("/print")) return printing;
  if (/^(design|drafts|outline|queens|tree|puzzles\/(import|export)|games\/fault)\b/.test(path)) return tools;
  return playing;
}

/** @param {string} address @param {string | Blob} [body] @returns {Promise<Response>} */
export async function request(address, body) {
  try {
    const [status, content, name, warning] = await poolFor(address).ask({ do: "answer", address, body });
    const headers = new Headers();
    if (name) headers.set("content-disposition", `attachment; filename="${name}"`);
    if (name) headers.set("content-type", "application/octet-stream");
    if (warning) headers.set("x-warning", warning);
    return new Response(content, { status, headers });
  } catch (error) {
    return Response.json(
      { error: /** @type {Error} */ (error).message, retry: error instanceof NoCore },
      { status: 500 },
    );
  }
}
