// Solve windows and their trees.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  assertAccessible,
  BLANK,
  CLASHING,
  cell,
  eventually,
  GAME,
  launch,
  named,
  openApp,
  openSolver,
  press,
  SOLUTION,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

function pixels(window) {
  return window.locator("canvas").evaluate((canvas) => canvas.toDataURL());
}

test("solve windows explain their end, and step both ways", async (t) => {
  const page = await (await openApp(t, browser)).tab(GAME);
  await (await openSolver(page, "fast")).getByText("Solved").waitFor();
  await page.keyboard.press("Escape");
  await cell(page, BLANK).click();
  await page.keyboard.press(CLASHING);
  await named(page, BLANK, /clashes/);
  await (await openSolver(page, "recursive", "full")).getByText("your entries rule it out").waitFor();
  await press(page, "Close");

  await page.getByRole("link", { name: "Queens" }).click();
  await page.getByRole("heading", { name: "Queens" }).waitFor();
  const window = await openSolver(page, "iterative", "full");
  await window.getByText("not the only solution").waitFor();
  await window.getByText("876 tries").waitFor();
  for (let step = 0; step < 2; step += 1) await press(page, "Step back");
  await window.getByText("875 tries").waitFor();
  await press(page, "Step forward");
  await window.getByText("876 tries").waitFor();

  await press(page, "Search tree");
  await window.locator("search-tree").getByText("114 nodes").waitFor();
  await window.locator("canvas").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
  await eventually(
    async () => (await window.locator("queens-board svg").count()) === 2,
    "the chosen node's board shows",
  );
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "GraphML")]);
  assert.equal(readFileSync(await saved.path(), "utf8").split("<node ").length, 115);
});

test("closing windows or the tab leaves no thread", { skip: process.platform !== "linux" }, async (t) => {
  const app = await openApp(t, browser);
  for (const closeThem of [
    async (page) => Promise.all([1, 2, 3, 4].map(() => page.keyboard.press("Escape"))),
    (page) => page.close(),
  ]) {
    const page = await app.tab(GAME);
    for (let window = 0; window < 4; window += 1) await openSolver(page, "monte-carlo", "full");
    await eventually(async () => (await app.busyThreads()) >= 4, "four solvers run");
    await cell(page, BLANK).focus();
    await page.keyboard.press(SOLUTION[BLANK]);
    await named(page, BLANK, /, \d$/);
    await closeThem(page);
    await eventually(async () => (await app.busyThreads()) === 0, "the threads end");
  }
});

test("windows side by side show what ordering and pruning buy", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/queens");
  const plans = [
    ["reading", "none", "2,057 nodes"],
    ["reading", "forward", "1,725 nodes"],
    ["fewest", "forward", "1,361 nodes"],
  ];
  for (const [order, prune, nodes] of plans) {
    const window = await openSolver(page, "iterative", "full");
    await window.getByLabel("Order").selectOption(order);
    await window.getByLabel("Pruning").selectOption(prune);
    await window.getByLabel("All solutions").check();
    await window.getByText("92 solutions", { exact: true }).waitFor();
    await window.getByText(nodes).waitFor();
  }
  for (let step = 0; step < 2; step += 1) await press(page, "Step back");
  await eventually(async () => (await page.locator("solve-window .attacked").count()) > 0, "struck squares show");
  await press(page, "Larger board");
  const { x, y, width, height } = await page.locator("solve-window").last().boundingBox();
  assert.ok(width > 450 && x >= 0 && y + height <= 800);
});

test("a rejected try shows, and the tree folds, pans, follows the theme and gives the focus back", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/queens");
  const window = await openSolver(page, "recursive", "full");
  await window.getByText("Solved").waitFor();
  await press(page, "Search tree");
  for (let step = 0; step < 2; step += 1) await press(page, "Step back");
  await window.getByText("Rejected r8c3").waitFor();
  assert.equal(await window.locator(".cell.clash svg").count(), 1);
  await window.locator("search-tree").getByText("113 nodes").waitFor();

  for (const change of [
    () => window.locator("canvas").press("Shift+ArrowLeft"),
    () => page.locator("#theme").click(),
  ]) {
    const before = await pixels(window);
    await change();
    await eventually(async () => (await pixels(window)) !== before, "the tree is painted again");
  }
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await window.locator("canvas").press(key);
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "GraphML")]);
  assert.equal(readFileSync(await saved.path(), "utf8").split("<node ").length, 3);

  await press(page, "Resume");
  await window.getByText("Solved").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Solve");
});

test("on a phone a window leaves the game in view, and tells of a wrong entry at once", async (t) => {
  const page = await (await openApp(t, browser, { viewport: { width: 375, height: 667 } })).tab(GAME);
  await cell(page, BLANK).click();
  await page.keyboard.press(CLASHING);
  const window = await openSolver(page, "recursive", "2");
  await window.getByText("your entries rule it out").waitFor();
  await press(page, "Search tree");
  const game = await page.locator("main sudoku-board").boundingBox();
  assert.ok((await window.boundingBox()).y > game.y + game.height);
  assert.ok(await window.evaluate((it) => it.scrollWidth <= it.clientWidth));
  await assertAccessible(page, "a window on a phone");
});
