// This tab's connection to its solvers. The next frames are asked for only once the last are drawn.

import { Refusal, UNREACHABLE } from "../server.js";

/** @import {Frame} from "../types.js" */

const BETWEEN_FRAMES = 40;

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
  while (watchers.size > 0) {
    const asked = new Map(watchers);
    const frames = /** @type {Record<number, Frame | undefined>} */ (
      await order({ do: "look", ids: [...asked.keys()] }).catch(() => ({}))
    );
    for (const [id, draw] of asked) if (watchers.get(id) === draw) draw(frames[id]);
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), BETWEEN_FRAMES));
  }
  looking = false;
}

/** @param {number} id */
export function unwatch(id) {
  watchers.delete(id);
}
