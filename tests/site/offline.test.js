// What the static site fetches: little at first, nothing from elsewhere, and nothing at all without a network.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { GAME, launch, openSolver, openTab, press } from "../page/harness.js";
import { SITE, StaticHost } from "../page/hosts/static.js";
import { BLANKS, enter, shows, Visitor } from "./visitor.js";

const VERSION = readdirSync(SITE).find((name) => name.startsWith("app-"));

function isKept(page) {
  return page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function printsPdf(page) {
  const [sheet] = await Promise.all([page.waitForEvent("download"), press(page, "Print")]);
  assert.equal(readFileSync(await sheet.path(), "latin1").slice(0, 5), "%PDF-");
}

test("the first game takes at most 1.5 MB compressed, and printing loads the rest", async (t) => {
  const [host, browser] = [await new StaticHost().start(), await launch()];
  t.after(() => browser.close().then(() => host.close()));
  // Without the service worker, which fetches everything once the game is there.
  const session = await browser.newContext({ serviceWorkers: "block" });
  const requests = [];
  session.on("request", (request) => requests.push(request));
  const page = await openTab(session, host.address, []);
  await press(page, "Hint");
  await page.getByRole("button", { name: "Show where" }).waitFor();

  const sizes = [...new Set(host.log)].map((file) => gzipSync(readFileSync(join(SITE, file))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes in ${sizes.length} files`);
  assert.ok(total <= 1_500_000, `${total} bytes`);

  const fetched = host.log.length;
  await printsPdf(page);
  assert.ok(host.log.slice(fetched).some((file) => file.endsWith(".wasm")));
  for (const request of requests) {
    assert.ok(request.url().startsWith(host.address) && !request.url().includes("?"), request.url());
    assert.equal(request.method(), "GET");
  }
});

test("after one visit it can be installed, and every view works without a network", async (t) => {
  const visitor = await Visitor.arrive(t);
  const first = await visitor.tab(GAME);
  await enter(first, BLANKS[0]);
  await isKept(first);
  const devtools = await visitor.session.newCDPSession(first);
  assert.deepEqual((await devtools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
  await visitor.session.close();
  visitor.host.close();

  await visitor.startBrowser();
  const page = await visitor.tab(GAME);
  await shows(page, BLANKS[0]);
  await printsPdf(page);
  const window = await openSolver(page, "fast");
  await window.getByText("Solved").waitFor();
  for (const view of ["library", "create", "queens"]) await visitor.tab(`#/${view}`);
  const design = await visitor.tab("#/design");
  await design.getByRole("textbox", { name: "Outline" }).waitFor();
});

test("a new version is offered, an open tab goes on with its own, and no move is lost", async (t) => {
  const visitor = await Visitor.arrive(t);
  const old = await visitor.tab(GAME);
  await enter(old, BLANKS[0]);
  await isKept(old);

  const later = join(visitor.folder, "later");
  cpSync(SITE, later, { recursive: true });
  renameSync(join(later, VERSION), join(later, "app-later"));
  for (const file of ["index.html", "offline.js", "app-later/index.html"].map((name) => join(later, name)))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(VERSION, "app-later"));
  visitor.host.folder = later;

  const next = await visitor.tab(GAME);
  await next.getByText("A new version of Backtrail is ready.").waitFor();
  await Promise.all([next.waitForEvent("load"), press(next, "Reload")]);
  assert.match(await next.locator("script[type=module]").getAttribute("src"), /^app-later/);
  await shows(next, BLANKS[0]);

  // The host has its files no more.
  await printsPdf(old);
  await enter(old, BLANKS[1]);
  await shows(next, BLANKS[1]);
});
