// A worker with a core in it. The page asks it one thing at a time.

import * as libraryFile from "./library-file.js";
import { show, showFramesOf } from "./news.js";

/**
 * The `App` of `src/lib.rs`.
 * @typedef {object} App
 * @property {(address: string, body?: Uint8Array) => Promise<unknown[]>} answer
 * @property {() => Promise<boolean>} work
 * @property {(order: string) => string} obey
 * @property {() => number | undefined} advance
 */

/** The two bytes of a SQLite file's header that say which journal it has, and their value for a rollback journal. */
const JOURNAL_KIND = { at: 18, rollback: Uint8Array.of(1, 1) };

/** A slow solver is looked at no more often than this, and takes several steps then. */
const SHORTEST_WAIT = 10;

/** @type {App} */
let app;
/** @type {number | undefined} */
let timer;
/** A message lets orders in between two slices. A timer would too, but only after 4 ms. */
const nextSlice = new MessageChannel();
let isSliceDue = false;
/** A search must not begin while the order that starts it still has the file. */
let isObeying = false;

/** @template T @param {() => T} work @returns {Promise<Awaited<T>>} */
async function withFile(work) {
  try {
    await libraryFile.take();
    return await work();
  } finally {
    await libraryFile.release();
  }
}

/** The command keeps a write-ahead log, which needs shared memory. Without its log such a file is an ordinary one. @param {Blob} upload */
async function store(upload) {
  libraryFile.write(false, new Uint8Array(await upload.arrayBuffer()), 0);
  libraryFile.write(false, JOURNAL_KIND.rollback, JOURNAL_KIND.at);
  libraryFile.flush(false);
}

function goOn() {
  clearTimeout(timer);
  if (!isSliceDue) nextSlice.port2.postMessage(undefined);
  isSliceDue = true;
}

nextSlice.port1.onmessage = () => {
  isSliceDue = false;
  if (isObeying) return;
  const wait = app.advance();
  show(true);
  if (wait === 0) goOn();
  else if (wait !== undefined) timer = setTimeout(goOn, Math.max(wait, SHORTEST_WAIT));
};

const ERRANDS = {
  /**
   * Gives the reason if the library cannot be opened.
   * @param {{core: string, module: WebAssembly.Module, library: string, lender?: MessagePort, opening: string, upload?: Blob}} start
   */
  async open({ core, module, library, lender, opening, upload }) {
    const bindings = await import(`./${core}.js`);
    await bindings.default({ module_or_path: module });
    libraryFile.choose(library, lender);
    const open = async () => {
      if (upload) await store(upload);
      app = bindings.App.open(bindings.Opening[opening]);
    };
    return withFile(open).catch((error) => error.message ?? error);
  },

  /** @param {{address: string, body?: string | Blob}} request */
  async answer({ address, body }) {
    return app.answer(address, body === undefined ? undefined : new Uint8Array(await new Blob([body]).arrayBuffer()));
  },

  work: () => app.work(),

  /** @param {{order: string, look?: string}} errand `look` comes with an order that starts a solver, and gives its frames. */
  async obey({ order, look }) {
    isObeying = true;
    if (look) showFramesOf(() => app.obey(look));
    const refusal = (/** @type {Error} */ error) => JSON.stringify({ error: error.message });
    const reply = look ? await withFile(() => app.obey(order)).catch(refusal) : app.obey(order);
    isObeying = false;
    goOn();
    return reply;
  },
};

self.onmessage = async (/** @type {MessageEvent<{do: keyof typeof ERRANDS} & any>} */ { data }) => {
  const reply = await ERRANDS[/** @type {keyof typeof ERRANDS} */ (data.do)](data);
  postMessage({ kind: "reply", reply });
  // A search that cannot be broken off may be slow to show anything.
  if (data.look) show(false);
};

// After a panic the core cannot go on, and the page must hear of it.
self.onunhandledrejection = (event) => reportError(event.reason);
