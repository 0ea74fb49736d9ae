// No work is lost to a second tab, a reload, another view or a server that is down.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  ask,
  cell,
  eventually,
  GAME,
  launch,
  named,
  OUTAGE,
  openApp,
  PUZZLE,
  press,
  SERVER_ONLY,
  SOLUTION,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const BLANKS = [...PUZZLE].flatMap((given, index) => (given === "." ? [index] : []));

async function enter(page, index) {
  await cell(page, index).click();
  await page.keyboard.press(SOLUTION[index]);
}

function shows(page, index) {
  return named(page, index, new RegExp(`, ${SOLUTION[index]}$`));
}

test("digits from two tabs in turn are all kept, and both show them", async (t) => {
  const app = await openApp(t, browser);
  const tabs = [await app.tab(GAME), await app.tab(GAME)];
  const some = BLANKS.slice(0, 6);
  for (const [turn, index] of some.entries()) await enter(tabs[turn % 2], index);
  for (const page of tabs) for (const index of some) await shows(page, index);
  // Only now is it certain which move the library gets last.
  await enter(tabs[1], BLANKS[6]);
  await shows(tabs[0], BLANKS[6]);
  await tabs[0].reload();
  await press(tabs[0], "Undo");
  await named(tabs[1], BLANKS[6], /empty$/);
});

test("a late answer does not hide what another tab did meanwhile", SERVER_ONLY, async (t) => {
  const app = await openApp(t, browser);
  const [page, other] = [await app.tab("#/queens"), await app.tab("#/queens")];
  await page.route("**/change", async (route) => {
    const response = await route.fetch();
    await cell(other, 9).click();
    await page.waitForTimeout(1500);
    await route.fulfill({ response });
  });
  await cell(page, 0).click();
  await named(page, 9, /queen/);
});

test("moves made while the server is down are shown, and saved on its return", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab(GAME);
  await app.kill();
  await enter(page, BLANKS[0]);
  await shows(page, BLANKS[0]);
  await page.getByText(OUTAGE).waitFor();
  await app.start();
  await page.getByText(OUTAGE).waitFor({ state: "hidden" });
  await shows(await app.tab(GAME), BLANKS[0]);
});

test("with the server down no move is made unseen, so undo cannot eat saved digits", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab(GAME);
  const [first, second, undone, last] = BLANKS;
  for (const index of [first, second]) await enter(page, index);
  await shows(await app.tab(GAME), second);
  await app.kill();
  await enter(page, undone);
  await page.getByText(OUTAGE).waitFor();
  for (let times = 0; times < 4; times += 1) await page.keyboard.press("Control+z");
  await named(page, undone, /empty$/);
  await page.getByText("Saved steps cannot be undone").waitFor();
  await press(page, "Restart");
  await page.keyboard.press("Shift+Digit1");
  await named(page, undone, /notes 1$/);
  await page.keyboard.press("Backspace");
  await named(page, undone, /empty$/);
  await enter(page, last);
  await app.start();
  const next = await app.tab(GAME);
  for (const index of [last, first, second]) await shows(next, index);
  await named(next, undone, /empty$/);
});

test("a move waits while another library is served", SERVER_ONLY, async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab(GAME);
  const { db } = app;
  await app.kill();
  await enter(page, BLANKS[0]);
  app.db = `${db}.other`;
  await app.start();
  await page.getByText("another library open. Your work is kept").waitFor();
  await app.kill();
  app.db = db;
  await app.start();
  await shows(page, BLANKS[0]);
});

test("a game follows its title and its removal", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab(GAME);
  const id = page.url().split("/").at(-1);
  await app.library(["edit", id, "--title", "Renamed"]);
  await page.getByRole("heading", { name: "Renamed" }).waitFor();
  await app.library(["remove", id]);
  await enter(page, BLANKS[1]);
  await press(page, "Restore");
  await page.getByText("This puzzle is removed").waitFor({ state: "hidden" });
  await shows(await app.tab(GAME), BLANKS[1]);
});

test("what a closed tab left unsaved is saved by the next", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab("#/queens");
  await app.kill();
  await cell(page, 5).click();
  await page.getByLabel("Title").pressSequentially("Offline");
  await page.close();
  await app.start();
  const next = await app.tab("#/queens");
  await named(next, 5, /queen/);
  await eventually(async () => (await next.getByLabel("Title").inputValue()) === "Offline", "the title is back");
});

test("a view that was asked for while the server was down opens on its return", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab(GAME);
  await app.kill();
  await page.getByRole("link", { name: "Queens" }).click();
  await page.getByText("This cannot be opened").waitFor();
  await app.start();
  await page.getByText("0 of 8").waitFor();
});

test("queens survive a reload, browsing, resizing, New and removal", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/queens");
  await page.getByLabel("Title").fill("Mine");
  await cell(page, 63).click();
  await page.reload();
  await named(page, 63, /queen/);
  await press(page, "Next solution");
  await named(page, 63, /empty/);
  await press(page, "Back to my board");
  await named(page, 63, /queen/);
  await page.getByLabel("Board size").selectOption("4");
  await page.getByText("0 of 4").waitFor();
  await page.keyboard.press("Control+z");
  await page.getByText("1 of 8").waitFor();

  await press(page, "New");
  await page.getByText("0 of 8").waitFor();
  await press(page, "Open");
  await press(page, "Remove Mine");
  await page.locator("summary").click();
  await press(page, "Restore Mine");
  await page.getByRole("button", { name: "Remove Mine" }).waitFor();
  await page.getByRole("link", { name: "Mine" }).first().click();
  await named(page, 63, /queen/);
});

test("unsaved changes of version 1 are saved", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/queens");
  const letters = readFileSync("tests/fixtures/unsaved-1.json", "utf8");
  const { library } = await ask(page, "pulse");
  await page.evaluate(([key, kept]) => localStorage.setItem(key, kept), [`unsaved-1:${library}:closed-tab`, letters]);
  await page.reload();
  await named(page, 5, /queen/);
  const seconds = async () => (await ask(page, "games/1")).entry.seconds;
  await eventually(async () => (await seconds()) === 42, "the clock is saved");
  assert.equal(await page.getByLabel("Title").inputValue(), "Kept");
});
