// This tab's connection to its solvers. The next frame is asked for only once the last is drawn.

import { Refusal, UNREACHABLE } from "../server.js";

/** @import {Frame} from "../types.js" */

/** Solvers take turns at a frame, so that many windows cost the page no more than one. */
const BETWEEN_FRAMES = 35;

/** @type {Promise<WebSocket> | undefined} */
let socket;
/** The server answers orders in turn. @type {((reply: Record<string, unknown>) => void)[]} */
const waiting = [];
/** Who draws each running solver's frames; `undefined` means that it is gone. @type {Map<number, (frame: Frame | undefined) => void>} */
const watchers = new Map();
let looking = false;

/** @returns {Promise<WebSocket>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opened = new WebSocket(`ws://${location.host}/api/solvers`);
    opened.onopen = () => resolve(opened);
    opened.onmessage = (message) => waiting.shift()?.(JSON.parse(message.data));
    opened.onclose = () => {
      socket = undefined;
      reject(new Refusal(0, UNREACHABLE));
      for (const answer of waiting.splice(0)) answer({ error: UNREACHABLE });
    };
  });
}

/** @param {object} message */
export async function order(message) {
  socket ??= connect();
  (await socket).send(JSON.stringify(message));
  /** @type {Record<string, unknown>} */
  const reply = await new Promise((resolve) => waiting.push(resolve));
  if (reply.error) throw new Refusal(400, String(reply.error));
  return reply;
}

/** @param {number} id @param {(frame: Frame | undefined) => void} draw */
export async function watch(id, draw) {
  watchers.set(id, draw);
  if (looking) return;
  looking = true;
  for (let turn = 0; watchers.size > 0; turn += 1) {
    const [next, drawNext] = [...watchers][turn % watchers.size];
    const frame = await order({ do: "look", id: next }).then(
      (reply) => /** @type {Frame} */ (reply),
      () => undefined,
    );
    if (watchers.get(next) === drawNext) drawNext(frame);
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), BETWEEN_FRAMES));
  }
  looking = false;
}

/** @param {number} id */
export function unwatch(id) {
  watchers.delete(id);
}
