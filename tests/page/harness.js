// What the page's tests and its benchmark share. They run on the server, or with BACKTRAIL_HOST=site on the static site.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { Server } from "./hosts/server.js";
import { Site } from "./hosts/site.js";
import { backtrail } from "./programs.js";

export { backtrail, launch } from "./programs.js";

const Host = process.env.BACKTRAIL_HOST === "site" ? Site : Server;

/** What the page says while its host is killed. */
export const { OUTAGE } = Host;
/** The options of a test that needs HTTP between the page and the core. */
export const SERVER_ONLY = { skip: Host === Site && "the site has no server" };

export const PUZZLES = readFileSync("examples/sudoku/puzzles.txt", "utf8").trim().split("\n");

/** The game that most tests play. */
export const [PUZZLE] = PUZZLES;
export const SOLUTION = backtrail(["sudoku", "solve"], PUZZLE);
export const GAME = `#/puzzle/${PUZZLE}`;
export const BLANK = PUZZLE.indexOf(".");
/** A wrong digit for that blank, which its row has already. */
export const CLASHING = /\d/.exec(PUZZLE)[0];

export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "backtrail-"));
  context.after(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

/** A page that has shown its first view. Its errors are added to `errors`. */
export async function openTab(session, address, errors) {
  const page = await session.newPage();
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (line) => line.text().includes("Content Security Policy") && errors.push(line.text()));
  await page.goto(address);
  await page.locator("h1").waitFor();
  return page;
}

/** An app with a library of its own, and tabs on it. `context.after` gets the clean-up. */
export async function openApp(context, browser, options = {}) {
  const session = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    serviceWorkers: "block",
    ...options,
  });
  session.setDefaultTimeout(30000);
  const errors = [];
  context.after(async () => {
    await session.close();
    await app.close();
    assert.deepEqual(errors, []);
  });
  const app = new Host(session, scratchFolder(context));
  await app.start();
  app.tab = (hash) => openTab(session, app.address + hash, errors);
  return app;
}

/** Calls a function that one of the page's own modules exports. */
export function call(page, module, name, ...args) {
  return page.evaluate(
    async ([module, name, args]) => {
      const main = document.querySelector("script[type=module]").src;
      return (await import(new URL(module, main)))[name](...args);
    },
    [module, name, args],
  );
}

/** Asks the core behind the page's back. */
export function ask(page, address, body) {
  return call(page, "server.js", body === undefined ? "get" : "post", address, body);
}

export function cell(page, index) {
  return page.locator("main [role=gridcell]").nth(index);
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).last().click();
}

export async function eventually(condition, what) {
  for (let tries = 0; tries < 600; tries += 1) {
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
