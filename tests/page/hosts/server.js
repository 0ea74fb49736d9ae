// The page on `backtrail app`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BINARY, backtrail } from "../programs.js";

/** Those of a server that solves nothing. */
const IDLE_THREADS = 3;

export class Server {
  static OUTAGE = "Backtrail is not running";

  constructor(_session, folder) {
    this.db = join(folder, "library.sqlite");
  }

  /** After a `kill` it is at the same address again. */
  async start() {
    const port = this.address ? new URL(this.address).port : "0";
    this.process = spawn(BINARY, ["app", "--no-open", "--port", port, "--db", this.db], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    [this.address] = await once(createInterface({ input: this.process.stdout }), "line");
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  close() {
    return this.kill();
  }

  async library(args, input) {
    return backtrail(["library", ...args, "--db", this.db], input);
  }

  busyThreads() {
    return Number(/Threads:\s+(\d+)/.exec(readFileSync(`/proc/${this.process.pid}/status`, "utf8"))[1]) - IDLE_THREADS;
  }
}
