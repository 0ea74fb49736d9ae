// Workers that share a queue of errands. Another is started when one errand holds up the rest.

/** @import {Core} from "./core.js" */

/** Starting a worker takes about this long, so a shorter wait is not worth it. */
const LONG_WAIT = 60;

export class Pool {
  /** @type {Core[]} */
  #cores = [];
  /** @type {Set<Core>} */
  #busy = new Set();
  /** @type {((core: Core) => void)[]} */
  #queue = [];
  /** @type {number | undefined} */
  #growth;
  #isStarting = false;

  /** @param {() => Core} start @param {number} most */
  constructor(start, most) {
    this.start = start;
    this.most = most;
  }

  /** @param {object} errand */
  async ask(errand) {
    /** @type {Core} */
    const core = await new Promise((resolve) => {
      this.#queue.push(resolve);
      this.#serve();
    });
    try {
      return await core.ask(errand);
    } finally {
      this.#busy.delete(core);
      this.#serve();
    }
  }

  #serve() {
    this.#cores = this.#cores.filter((core) => !core.ended);
    for (const core of this.#cores) if (!this.#busy.has(core)) this.#give(core);
    clearTimeout(this.#growth);
    if (this.#queue.length === 0 || this.#isStarting) return;
    if (this.#cores.length === 0) this.#grow();
    else if (this.#cores.length < this.most) this.#growth = setTimeout(() => this.#grow(), LONG_WAIT);
  }

  /** @param {Core} core */
  #give(core) {
    const next = this.#queue.shift();
    if (!next) return;
    this.#busy.add(core);
    next(core);
  }

  async #grow() {
    this.#isStarting = true;
    const core = this.start();
    await core.opened;
    this.#isStarting = false;
    // If there is no other, those that wait hear from this one why it has ended.
    if (!core.ended) this.#cores.push(core);
    else if (this.#cores.length === 0) for (const waiting of this.#queue.splice(0)) waiting(core);
    this.#serve();
  }
}
