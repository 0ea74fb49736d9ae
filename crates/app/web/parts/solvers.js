// This tab's solvers. The next frame is asked for only once the last is drawn.

import { sendOrder } from "../host/solvers.js";
import { Refusal, UNREACHABLE } from "../server.js";

/** @import {Frame} from "../types.js" */

/** Solvers take turns at a frame, so that many windows cost the page no more than one. */
const BETWEEN_FRAMES = 35;

/** Who draws each running solver's frames; `undefined` means that it is gone. @type {Map<number, (frame: Frame | undefined) => void>} */
const watchers = new Map();
let looking = false;

/** @param {{do: string} & Record<string, unknown>} message */
export async function order(message) {
  const reply = await sendOrder(message).catch(() => {
    throw new Refusal(0, UNREACHABLE);
  });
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
