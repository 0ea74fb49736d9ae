// The page as a static site, with its core in the browser's workers.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { backtrail } from "../programs.js";
import { StaticHost } from "./static.js";

/** These are the stored layout, so they are spelt out here. */
const FOLDER = "backtrail-1";
const LIBRARY = "library.sqlite";

/** Runs in each page before its own scripts. */
function instrument() {
  globalThis.workers = [];
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      globalThis.workers.push(this);
    }
  };
  // A test's browser promises nothing, and the notice of that would cover the page.
  if (navigator.storage) navigator.storage.persist = async () => true;
}

/** Lets `change` have the bytes of the browser's library while no worker does, and stores any that it gives. */
export async function withStoredLibrary(blank, change) {
  const before = await blank.evaluate(
    async ([folder, name]) => {
      await new Promise((granted) =>
        navigator.locks.request(`${folder}/${name}`, () => {
          granted();
          return new Promise((resolve) => Object.assign(globalThis, { unlock: resolve }));
        }),
      );
      const libraries = await (await navigator.storage.getDirectory()).getDirectoryHandle(folder, { create: true });
      globalThis.handle = await libraries.getFileHandle(name, { create: true });
      return (await globalThis.handle.getFile()).bytes();
    },
    [FOLDER, LIBRARY],
  );
  await blank.evaluate(
    async (after) => {
      if (after) await new Blob([after]).stream().pipeTo(await globalThis.handle.createWritable());
      globalThis.unlock();
    },
    await change(before),
  );
}

export class Site {
  static OUTAGE = "could not be loaded";
  #isDown = false;

  constructor(session, folder) {
    this.session = session;
    this.db = join(folder, LIBRARY);
  }

  async start() {
    this.#isDown = false;
    if (this.host) return;
    this.host = await new StaticHost().start();
    this.host.isRefused = (file) => this.#isDown && file.endsWith("worker/main.js");
    this.address = this.host.address;
    await this.session.addInitScript(instrument);
  }

  /** All workers fail, and no new one can be loaded. */
  async kill() {
    this.#isDown = true;
    for (const page of this.session.pages())
      await page.evaluate(() => globalThis.workers?.map((worker) => worker.dispatchEvent(new Event("error"))));
  }

  close() {
    this.host.close();
  }

  /** Runs the command on the very file that the browser has. */
  async library(args, input) {
    const blank = await this.session.newPage();
    await blank.goto(this.host.blank);
    let output;
    await withStoredLibrary(blank, (bytes) => {
      writeFileSync(this.db, bytes);
      output = backtrail(["library", ...args, "--db", this.db], input);
      // The header says that there is no write-ahead log, as after an upload.
      return new Uint8Array(readFileSync(this.db)).fill(1, 18, 20);
    });
    await blank.close();
    return output;
  }

  /** Workers that answer requests stay, so only the solvers' count. */
  async busyThreads() {
    const workers = this.session.pages().flatMap((page) => page.workers());
    const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name).catch(() => "")));
    return names.filter((name) => name === "solver").length;
  }
}
