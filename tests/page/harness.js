// The real binary and a real browser, for the page's tests and its benchmark.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";

const BINARY = process.env.BACKTRAIL ?? "target/debug/backtrail";

export const PUZZLES = readFileSync("examples/sudoku/puzzles.txt", "utf8").trim().split("\n");

export function backtrail(args, input = "") {
  return execFileSync(BINARY, args, { input, encoding: "utf8" }).trim();
}

/** The game that most tests play. */
export const [PUZZLE] = PUZZLES;
export const SOLUTION = backtrail(["sudoku", "solve"], PUZZLE);
export const GAME = `#/puzzle/${PUZZLE}`;
export const BLANK = PUZZLE.indexOf(".");
/** A wrong digit for that blank, which its row has already. */
export const CLASHING = /\d/.exec(PUZZLE)[0];

export function launch() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? places.find(existsSync),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** An app with a library of its own, and a page on it. `context.after` gets the clean-up. */
export async function openApp(context, browser, options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "backtrail-"));
  const app = { db: join(folder, "library.sqlite"), errors: [] };
  app.start = async (port = "0") => {
    app.process = spawn(BINARY, ["app", "--no-open", "--port", port, "--db", app.db], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    [app.address] = await once(createInterface({ input: app.process.stdout }), "line");
  };
  app.kill = async () => {
    if (app.process.kill("SIGKILL")) await once(app.process, "exit");
  };
  app.threads = () => Number(/Threads:\s+(\d+)/.exec(readFileSync(`/proc/${app.process.pid}/status`, "utf8"))[1]);
  await app.start();
  const session = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  session.setDefaultTimeout(15000);
  app.tab = async (hash) => {
    const page = await session.newPage();
    page.on("pageerror", (error) => app.errors.push(error));
    page.on("console", (line) => line.text().includes("Content Security Policy") && app.errors.push(line.text()));
    await page.goto(app.address + hash);
    await page.locator("h1").waitFor();
    return page;
  };
  context.after(async () => {
    await session.close();
    await app.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(app.errors, []);
  });
  return app;
}

export function cell(page, index) {
  return page.locator("main [role=gridcell]").nth(index);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export async function eventually(condition, what) {
  for (let tries = 0; tries < 300; tries += 1) {
    if (await condition()) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.fail(`never happened: ${what}`);
}

/** Waits until a cell's name for screen readers matches. */
export function named(page, index, pattern) {
  return eventually(
    async () => pattern.test(await cell(page, index).getAttribute("aria-label")),
    `cell ${index} is ${pattern}`,
  );
}

export async function openSolver(page, method, speed) {
  await page.getByRole("button", { name: "Solve", exact: true }).click();
  const window = page.locator("solve-window").last();
  await window.getByLabel("Method").selectOption(method);
  if (speed) await window.getByLabel("Speed").selectOption(speed);
  return window;
}

export async function assertAccessible(page, what) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${what}: ${id} at ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${what} is too wide`);
}
