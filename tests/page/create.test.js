// Setting a puzzle: a draft that is never lost, and rules drawn by mouse, keys and touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, backtrail, cell, eventually, launch, named, openApp, PUZZLES, press } from "./harness.js";

const browser = await launch();
after(() => browser.close());

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

async function write(page, index, digit) {
  await cell(page, index).click();
  await page.keyboard.press(digit);
}

function choose(page, kind) {
  return page.getByLabel("Rule to draw").selectOption(kind);
}

/** Where a place in the grid is on the screen. The centre of r1c1 is at 1, 1. */
async function point(page, [row, column]) {
  const { x, y, width, height } = await cell(page, 0).boundingBox();
  return [x + (column - 0.5) * width, y + (row - 0.5) * height];
}

async function drag(page, ...places) {
  for (const [at, place] of places.entries()) {
    await page.mouse.move(...(await point(page, place)));
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

async function keys(page, text) {
  for (const key of text.split(" ")) await page.keyboard.press(key);
}

async function listed(page, names) {
  const shown = () => page.locator("draft-rules .rule .grow").allTextContents();
  await eventually(async () => String(await shown()) === String(names), "").catch(() => undefined);
  assert.deepEqual(await shown(), names);
}

/** The grid makes room for a clue outside it once the core has drawn that. A place that is measured before is stale. */
function drawn(page, name) {
  return page.locator("draft-rules .rule").getByText(name, { exact: true }).waitFor();
}

test("a draft keeps its title and givens through views, sizes, tabs and a stopped server", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab("#/queens");
  const released = readFileSync("tests/fixtures/draft-1.json", "utf8");
  await page.evaluate((text) => localStorage.setItem("draft", text), released);
  await page.getByRole("link", { name: "Create" }).click();
  await named(page, 35, /6, given/);
  await page.getByLabel("Title").fill("Mine");
  await page.getByRole("link", { name: "Queens" }).click();
  await page.getByRole("heading", { name: "Queens" }).waitFor();
  await page.getByRole("link", { name: "Create" }).click();
  await page.getByRole("heading", { name: "Create" }).waitFor();
  assert.equal(await page.getByLabel("Title").inputValue(), "Mine");

  await page.getByLabel("Size").selectOption("4");
  await page.getByText("A larger grid will bring back 1 given").waitFor();
  await page.keyboard.press("Control+z");
  await page.getByText("Several solutions").waitFor();
  await eventually(async () => (await page.getByLabel("Size").inputValue()) === "6", "the size is undone");
  await named(page, 35, /6, given/);

  const other = await app.tab(new URL(page.url()).hash);
  await app.kill();
  await write(other, 0, "1");
  await page.bringToFront();
  await write(page, 1, "2");
  await choose(page, "cage");
  await drag(page, [3, 1], [3, 2]);
  await keys(page, "9");
  await page.getByText("No verdict").waitFor();
  await named(page, 12, /unfinished rule/);
  await app.start();
  for (const tab of [page, other]) {
    await named(tab, 0, /1, given/);
    await named(tab, 1, /2, given/);
    await named(tab, 12, /cage 9 at r3c1/);
  }
});

test("rules are drawn with the mouse, changed, removed and undone", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/create");
  await choose(page, "thermometer");
  await drag(page, [1, 1], [2, 2], [2, 3]);
  await named(page, 0, /notes 1 2 3 4 5 6 7, thermometer/);
  await choose(page, "cage");
  await drag(page, [5, 5], [5, 6]);
  await keys(page, "1 7");
  await named(page, 40, /notes 8 9, cage 17/);
  await choose(page, "black dot");
  await drag(page, [7, 1.4]);
  await choose(page, "quadruple");
  await drag(page, [8.4, 8.4]);
  await page.getByText("Left out: it needs its digits").waitFor();
  await keys(page, "1 2");
  await choose(page, "little killer");
  await drag(page, [0, 7]);
  await drag(page, [0, 7]);
  await keys(page, "3 0");
  await drawn(page, "Little killer 30 from r1c6");
  await choose(page, "clone");
  await drag(page, [9, 1], [9, 2]);
  await drag(page, [4, 8]);
  await page.getByText("Rules for the whole grid").click();
  await page.getByLabel("Anti-king").check();
  const others = [
    "Black dot between r7c1 and r7c2",
    "Quadruple at r8c8",
    "Little killer 30 from r1c6",
    "Clone at r4c8",
  ];
  await listed(page, ["Thermometer from r1c1", "Cage 17 at r5c5", ...others, "Anti-king"]);

  await page.getByRole("button", { name: "Cage 17 at r5c5", exact: true }).click();
  await page.getByLabel("Total").fill("2");
  await page.getByText("Enough for the clash: the cage 2 at r5c5.").waitFor();
  await named(page, 40, /broken cage 2/);
  await assertAccessible(page, "Create");
  await press(page, "Remove cage 2 at r5c5");
  await page.getByText("Several solutions").waitFor();
  await page.reload();
  await press(page, "Undo");
  await named(page, 40, /cage 2/);

  await press(page, "Clear all");
  await page.getByText("0 givens; 81 cells still ambiguous").waitFor();
  await choose(page, "jigsaw");
  await drag(page, [1, 3], [1, 4]);
  await page.getByText("the one at r1c1 has 10").waitFor();
  assert.deepEqual([await cell(page, 3).textContent(), await cell(page, 4).textContent()], ["1", "2"]);
  await drag(page, [3, 4], [3, 3]);
  await page.getByText("Several solutions").waitFor();
  await named(page, 20, /region 2/);
});

test("a setter's habits draw just what was meant", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/create");
  // A menu that is used with the mouse keeps the focus.
  await page.getByLabel("Rule to draw").focus();
  await choose(page, "sandwich");
  await drag(page, [0, 9]);
  await keys(page, "1 2");
  await drawn(page, "Sandwich 12 above column 9");
  await choose(page, "cage");
  await page.getByLabel("Rule to draw").press("Enter");
  await keys(page, "Shift+ArrowRight 9 Enter");
  await choose(page, "thermometer");
  await drag(page, [3, 1], [3, 3], [3, 2], [4, 2]);
  await choose(page, "entropic line");
  await drag(page, [6, 3], [6, 4], [7, 4], [6, 3], [6, 4]);
  await choose(page, "white dot");
  await drag(page, [8, 8], [9, 9]);
  await press(page, "Share");
  const rules = ".Sandwich~12~C9.Cage~9~R1C1~R1C2.Thermo~R3C1~R3C2~R4C2.Entropic~R6C3~R6C4~R7C4~R6C3~R6C4";
  assert.equal((await page.getByLabel("ISS link").inputValue()).split("?q=")[1], rules);
  await press(page, "Close");

  const title = page.getByLabel("Title");
  await paste(page, JSON.stringify({ size: 4, title: "Theirs", grid: Array(4).fill(Array(4).fill({})) }));
  await eventually(async () => (await title.inputValue()) === "Theirs", "a title is pasted");
  await paste(page, ".AntiKing");
  await listed(page, ["Anti-king"]);
  assert.equal(await title.inputValue(), "");
});

test("rules are drawn with keys alone, and by touch", async (t) => {
  const app = await openApp(t, browser, { hasTouch: true, viewport: { width: 375, height: 667 } });
  const page = await app.tab("#/create");
  await cell(page, 0).focus();
  await choose(page, "arrow");
  await keys(page, "Shift+ArrowRight Space ArrowDown ArrowRight Enter");
  await named(page, 11, /arrow from r1c1/);
  await named(page, 10, /^(?!.*arrow)/);
  await choose(page, "sandwich");
  await keys(page, "Shift+ArrowDown 1 0");
  await listed(page, ["Arrow from r1c1", "Sandwich 10 above column 3"]);
  await keys(page, "Delete");
  await listed(page, ["Arrow from r1c1"]);

  await page.touchscreen.tap(...(await point(page, [4, 0])));
  await page.getByRole("button", { name: "5", exact: true }).tap();
  await drawn(page, "Sandwich 5 left of row 4");
  await choose(page, "extra region");
  await page.getByRole("button", { name: "Select several" }).tap();
  for (const index of [30, 50]) await cell(page, index).tap();
  await page.getByRole("button", { name: "Draw", exact: true }).tap();
  await page.getByRole("button", { name: "Select several" }).tap();
  await choose(page, "renban");
  await cell(page, 0).scrollIntoViewIfNeeded();
  const touch = await page.context().newCDPSession(page);
  for (const [type, place] of [["touchStart", [6, 1]], ["touchMove", [7, 1]], ["touchMove", [8, 2]], ["touchEnd"]]) {
    const [x, y] = place ? await point(page, place) : [];
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: place ? [{ x, y }] : [] });
  }
  await listed(page, ["Arrow from r1c1", "Sandwich 5 left of row 4", "Extra region at r4c4", "Renban from r6c1"]);
  await named(page, 64, /renban/);
  await assertAccessible(page, "Create on a phone");
});

test("a pasted puzzle is judged, shared, printed, saved and played", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab("#/create");
  const [classic] = PUZZLES;
  const blank = classic.indexOf(".");
  await paste(page, classic);
  await page.getByText("each is needed").waitFor();
  await write(page, blank, backtrail(["sudoku", "solve", classic])[blank]);
  await named(page, blank, /redundant/);

  await paste(page, "https://sudokupad.app/abc123");
  await page.getByText("use the full link").waitFor();
  const variant = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Lunchbox~0~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2";
  const link = `https://sigh.github.io/Interactive-Sudoku-Solver/?q=${variant}`;
  await paste(page, link);
  await page.getByText(/could go: .*the lunchbox 0 from r1c1/).waitFor();
  await page.getByLabel("Title").fill("Mine");
  await press(page, "Share");
  assert.equal(await page.getByLabel("ISS link").inputValue(), link);
  await page.getByText("cannot hold the lunchbox").first().waitFor();
  const [printed] = await Promise.all([page.waitForEvent("download"), press(page, "Print")]);
  assert.match(printed.suggestedFilename(), /\.pdf$/);
  await press(page, "Close");
  await press(page, "Save to the library");
  await press(page, "Play it");
  await page.getByRole("heading", { name: "Mine" }).waitFor();
  await named(page, 0, /thermometer/);
  assert.equal(await app.library(["export", "--search", "mine"]), variant);
});
