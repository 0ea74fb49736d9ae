// A worker for each solver. One in the middle of a search hears nothing, so it sends its frames
// unasked, and the only way to stop it is to end it.

import { Core } from "./core.js";

/** @typedef {{do: string, id?: number, wish?: {to: string}}} Order */
/** @typedef {Record<string, unknown>} Reply */

/** Each has its own copy of the engines' memory, and most keep a core busy. */
const MOST_SOLVERS = 16;
/** How long a look waits for a fresh frame before it makes do with the last. */
const FRESH_WITHIN = 20;
/** The name of the solver that analyses a draft. The others go by their numbers. */
const ANALYSIS = "analysis";

class Solver {
  core = new Core({ core: "core-tools", name: "solver" });
  /** Whether its latest frame says that it would hear an order. */
  isListening = false;
  /** As JSON. It is undefined until there is one that follows the latest order. @type {string | undefined} */
  #frame;
  #isFresh = false;
  /** @type {PromiseWithResolvers<void>} */
  #news = Promise.withResolvers();

  constructor() {
    this.core.onframe = (frame, isListening) => {
      this.#frame = frame;
      this.#isFresh = true;
      this.isListening = isListening;
      this.#news.resolve();
      this.#news = Promise.withResolvers();
    };
    this.core.onend = () => this.#news.resolve();
  }

  /** @param {Order} order @param {Order} [look] @returns {Promise<Reply>} */
  async obey(order, look) {
    const reply = await this.core.ask({ do: "obey", order: JSON.stringify(order), look: JSON.stringify(look) });
    this.#frame = undefined;
    this.isListening = false;
    return JSON.parse(reply);
  }

  /** @returns {Promise<Reply>} */
  async look() {
    const timeUp = () => new Promise((resolve) => setTimeout(resolve, FRESH_WITHIN));
    if (!this.#isFresh) await Promise.race([this.#news.promise, timeUp()]);
    while (this.#frame === undefined && !this.core.ended) await this.#news.promise;
    if (this.core.ended) throw this.core.ended;
    this.#isFresh = false;
    return JSON.parse(this.#frame ?? "");
  }
}

/** @type {Map<unknown, Solver>} */
const solvers = new Map();

/** @param {unknown} name */
function close(name) {
  solvers.get(name)?.core.end();
  solvers.delete(name);
}

/** @param {unknown} name @param {Order} order @param {Order} look */
function start(name, order, look) {
  const old = solvers.get(name);
  if (old && (!old.isListening || old.core.ended)) close(name);
  if (!solvers.has(name) && solvers.size >= MOST_SOLVERS)
    throw new Error(`${MOST_SOLVERS} solvers are running already; close one first`);
  const solver = solvers.get(name) ?? new Solver();
  solvers.set(name, solver);
  return solver.obey(order, look);
}

/** @param {Order} order @returns {Promise<Reply>} */
async function carryOut(order) {
  const name = order.wish ? ANALYSIS : order.id;
  const solver = solvers.get(name);
  switch (order.wish?.to ?? order.do) {
    case "start":
      return start(name, order, order.wish ? { do: order.do, wish: { to: "look" } } : { do: "look", id: order.id });
    case "look":
      return solver?.look() ?? { error: "no such solver" };
    case "pace":
      return solver?.obey(order) ?? {};
    default:
      close(name);
      return {};
  }
}

/** Each solver's latest order. The page counts on their being carried out in turn. @type {Map<unknown, Promise<unknown>>} */
const turns = new Map();

/** @param {Order} order @returns {Promise<Reply>} */
export function sendOrder(order) {
  const before = turns.get(order.id) ?? Promise.resolve();
  const reply = before.then(() => carryOut(order)).catch((error) => ({ error: error.message }));
  turns.set(order.id, reply);
  return reply;
}
