// The page's handle on one worker, which has a core of its own.

import { lend, openLibrary, storesFiles } from "./libraries.js";

/**
 * @typedef {object} Start
 * @property {string} [name] What the browser's task manager calls the worker.
 * @property {"core" | "core-tools" | "core-printing"} [core]
 * @property {"First" | "Again" | "Upload"} [opening] As `Opening` in `src/lib.rs`.
 * @property {string} [library]
 * @property {Blob} [upload]
 */

/** A worker could not be started, so the same errand may work later. */
export class NoCore extends Error {}

/** Each is fetched and compiled once for all of a tab's workers. @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @param {string} core */
async function fetchModule(core) {
  try {
    const response = await fetch(new URL(`../worker/${core}.wasm`, import.meta.url));
    if (!response.ok) throw new Error(response.statusText);
    // A host need not know the type that streaming insists on.
    return await WebAssembly.compileStreaming(
      new Response(response.body, { headers: { "content-type": "application/wasm" } }),
    );
  } catch (error) {
    modules.delete(core);
    throw new NoCore(`a part of Backtrail could not be loaded (${/** @type {Error} */ (error).message})`);
  }
}

/** @param {string} core */
function moduleOf(core) {
  const module = modules.get(core) ?? fetchModule(core);
  modules.set(core, module);
  return module;
}

export class Core {
  /** @type {(frame: string, isListening: boolean) => void} */
  onframe = () => {};
  /** The core has background work. */
  onwake = () => {};
  onend = () => {};
  /** Why it answers no more. @type {Error | undefined} */
  ended;
  #worker;
  /** @type {PromiseWithResolvers<any> | undefined} */
  #reply;
  /** Settles once the latest errand has. @type {Promise<unknown>} */
  #turn;

  /** @param {Start} start */
  constructor(start = {}) {
    this.#worker = new Worker(new URL("../worker/main.js", import.meta.url), { type: "module", name: start.name });
    this.#worker.onmessage = ({ data }) => {
      if (data.kind === "reply") this.#reply?.resolve(data.reply);
      else if (data.kind === "frame") this.onframe(data.frame, data.isListening);
      else this.onwake();
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const isFault = event instanceof ErrorEvent;
      this.end(
        isFault
          ? new Error(`Backtrail failed (${event.message})`)
          : new NoCore("a part of Backtrail could not be loaded"),
      );
    };
    /** Settles once the library is open, or the worker has ended. */
    this.opened = this.#open(start).catch((error) => this.end(new NoCore(error.message)));
    this.#turn = this.opened;
  }

  /** @param {Start} start */
  async #open({ core = "core", opening = "Again", library = openLibrary(), upload }) {
    const module = await moduleOf(core);
    const lender = (await storesFiles()) ? undefined : lend();
    const errand = { do: "open", core, module, library, lender, opening, upload };
    const refusal = await this.#send(errand, lender ? [lender] : []);
    if (refusal) throw new Error(refusal);
  }

  /** @param {object} errand @param {Transferable[]} transfer */
  #send(errand, transfer = []) {
    if (this.ended) throw this.ended;
    this.#reply = Promise.withResolvers();
    this.#worker.postMessage(errand, transfer);
    return this.#reply.promise;
  }

  /** @param {object} errand One of the `ERRANDS` of `worker/main.js`. */
  ask(errand) {
    const reply = this.#turn.then(() => this.#send(errand));
    this.#turn = reply.catch(() => {});
    return reply;
  }

  /** Ends whatever it is doing. SQLite takes back a change that was half made. @param {Error} why */
  end(why = new Error("that was stopped")) {
    if (this.ended) return;
    this.ended = why;
    this.#worker.terminate();
    this.#reply?.reject(why);
    this.onend();
  }
}
