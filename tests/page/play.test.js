import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  ask,
  assertAccessible,
  BLANK,
  backtrail,
  CLASHING,
  cell,
  eventually,
  GAME,
  launch,
  named,
  openApp,
  PUZZLE,
  press,
  SOLUTION,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** Solved by 1234 3412 2143 4321. */
const VARIANT =
  "#/puzzle/.Shape~4x4.Cage~3~R1C1~R1C2.Cage~5~R3C3~R4C4.Thermo~R2C3~R2C4~R3C4.Sandwich~0~R2.BlackDot~R3C1~R4C1.~R3C2_1~R1C4_4~R2C1_3";

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

async function write(page, index, key) {
  await cell(page, index).click();
  await page.keyboard.press(key);
}

async function showStep(page) {
  for (const name of ["Hint", "Show where", "Show the step"]) await press(page, name);
}

function isOnScreen(locator) {
  return locator.evaluate((it) => {
    const { top, bottom } = it.getBoundingClientRect();
    return top > -1 && bottom < innerHeight + 1;
  });
}

function selected(page) {
  return page.locator("sudoku-board").evaluate((board) => board.selection);
}

test("a game is won by keyboard, in sight on a phone, and replayed against its best time", async (t) => {
  const page = await (await openApp(t, browser, PHONE)).tab(GAME);
  await page.keyboard.press("ArrowRight");
  for (const [index, given] of [...PUZZLE].entries()) {
    if (given === ".") await page.keyboard.press(SOLUTION[index]);
    await page.keyboard.press("ArrowRight");
    if (index % 9 === 8) await page.keyboard.press("ArrowDown");
  }
  await page.getByText("Solved!").waitFor();
  assert.ok(await isOnScreen(page.locator(".message")));
  await press(page, "Restart");
  await named(page, BLANK, /empty/);
  await page.getByText(/^Best \d\d:\d\d$/).waitFor();
  await showStep(page);
  assert.ok(await isOnScreen(page.locator(".message")));
  assert.ok(await isOnScreen(page.locator("sudoku-board")));
  const sizes = await page
    .locator("play-view button:visible")
    .evaluateAll((all) => all.map((it) => Math.min(it.offsetWidth, it.offsetHeight)));
  assert.ok(Math.min(...sizes) >= 44, String(sizes));
});

test("notes, clashes, checking, undo, and the keys of other layouts", async (t) => {
  const page = await (await openApp(t, browser)).tab(GAME);
  await write(page, BLANK, "Shift+Digit3");
  await named(page, BLANK, /^Row 1, column \d, empty, notes 3$/);
  await page.keyboard.press(CLASHING);
  await named(page, BLANK, /clashes/);
  assert.match(await cell(page, BLANK).evaluate((one) => getComputedStyle(one).textDecorationStyle), /wavy/);
  await press(page, "On track?");
  await press(page, "Show where");
  await named(page, BLANK, /wrong/);
  await page.keyboard.press("Control+z");
  await named(page, BLANK, /empty, notes 3$/);
  await press(page, "Redo");
  await named(page, BLANK, /clashes/);
  await press(page, "Undo");
  await page.keyboard.press("Space");
  await page.keyboard.press("1");
  await named(page, BLANK, /empty, notes 1 3$/);
  await page.keyboard.press("Space");

  const isIgnored = (key) =>
    page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", { ...init, cancelable: true })), key);
  for (const [key, expected] of [
    [{ key: "ArrowDown", code: "Numpad2", modifierNumLock: true }, /notes 1 2 3$/],
    [{ key: "¢", code: "Digit4", altKey: true }, /notes 1 2 3 4$/],
    [{ key: "5", code: "Digit5", shiftKey: true }, /column \d, 5/],
    [{ key: "è", code: "Digit7" }, /column \d, 7/],
    [{ key: "я", code: "KeyZ", ctrlKey: true }, /column \d, 5/],
  ]) {
    await isIgnored(key);
    await named(page, BLANK, expected);
  }
  assert.ok(await isIgnored({ key: "ArrowLeft", code: "ArrowLeft", altKey: true }));
  await press(page, "Pause");
  await page.getByText("Paused").waitFor();
});

test("a hint has three stages, shows its cells and its chain, and goes out of date", async (t) => {
  const hard = backtrail(["sudoku", "generate", "--seed", "1", "--technique", "x-chain"]);
  const app = await openApp(t, browser);
  const page = await app.tab(`#/puzzle/${hard}`);
  await press(page, "Hint");
  await page.getByText("only one place left").waitFor();
  await press(page, "Show where");
  assert.ok((await page.locator(".cell.pattern").count()) > 0);
  assert.equal(await page.locator(".annotations text").count(), 18);
  await press(page, "Show the step");
  assert.equal(await page.locator(".notes .put").count(), 1);
  await page.getByText(/is the cell in row \d, column \d/).waitFor();
  await page.locator(".reason [data-cell]").first().hover();
  await page.locator(".cell.target.pointed").waitFor();

  const game = `games/${page.url().split("/").at(-1)}`;
  while ((await ask(page, `${game}/hint`)).links.length === 0)
    await ask(page, game, { revision: (await ask(page, game)).revision, seconds: 0, wish: { do: "follow-hint" } });
  await page.getByText("out of date").waitFor();
  await page.reload();
  await showStep(page);
  assert.ok((await page.getByRole("list", { name: "The links of the chain" }).locator("li").count()) > 3);
  assert.ok((await page.locator(".annotations path").count()) > 1);
  await assertAccessible(page, "a chain");
  const reason = await page.locator(".reason").textContent();
  await press(page, "Do it");
  await showStep(page);
  assert.notEqual(await page.locator(".reason").textContent(), reason);
});

test("a variant is drawn, stated, written in by several cells, broken, hinted at and printed", async (t) => {
  const page = await (await openApp(t, browser)).tab(VARIANT);
  await page.getByText("Digits in a cage do not repeat").waitFor();
  await named(page, 1, /empty, cage 3 at r1c1$/);
  await cell(page, 10).click();
  await page.getByText("The cage 5 at r3c3 can hold 14 23").waitFor();

  await cell(page, 0).dragTo(cell(page, 10));
  await cell(page, 2).click({ modifiers: ["Control"] });
  await cell(page, 5).click({ modifiers: ["Shift"] });
  await page.keyboard.press("Shift+ArrowDown");
  assert.deepEqual(await selected(page), [0, 10, 2, 6]);
  await page.keyboard.press("Shift+Digit2");
  await page.keyboard.press("Control+Digit3");
  await press(page, "Colour");
  await press(page, "4, green");
  await named(page, 10, /notes 2, corner notes 3, coloured green/);
  await page.keyboard.press("Control+z");
  await named(page, 0, /notes 2, corner notes 3, cage/);
  const total = await page.locator(".rules text", { hasText: "3" }).boundingBox();
  const note = await cell(page, 0).locator(".corners span").boundingBox();
  assert.ok(note.x > total.x + total.width);

  await press(page, "Digits");
  await write(page, 0, "4");
  await named(page, 1, /broken cage 3 at r1c1/);
  await page.getByText("A rule is broken").waitFor();
  await assertAccessible(page, "a variant");
  await press(page, "Restart");
  await page.emulateMedia({ colorScheme: "dark" });
  const dot = await page
    .locator(".rules > circle")
    .last()
    .evaluate((it) => getComputedStyle(it).fill);
  assert.match(dot, /srgb 0 0 0/, "a black dot is black in the dark too");

  const [sheet] = await Promise.all([page.waitForEvent("download"), press(page, "Print")]);
  assert.match(readFileSync(await sheet.path(), "latin1"), /^%PDF/);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("button:visible, nav:visible").count(), 0);
  assert.ok(await page.locator(".statements").isVisible());
});

test("New game makes variants, takes a link from any port, and says where a puzzle clashes", async (t) => {
  const page = await (await openApp(t, browser)).tab(GAME);
  await press(page, "New game");
  await page.getByLabel("Kind").selectOption("killer");
  await page.getByLabel("Size").selectOption("6");
  await press(page, "medium");
  await page.getByRole("heading", { name: "Killer 6x6" }).waitFor();
  await press(page, "Hint");
  await press(page, "Show where");
  await page.locator(".halos .lit").first().waitFor({ state: "attached" });

  const paste = async (text) => {
    await page.getByLabel("Or paste").fill(text);
    await press(page, "Play this puzzle");
  };
  await press(page, "New game");
  await paste(PUZZLE.replace(".", CLASHING));
  await page.getByText(new RegExp(`has ${CLASHING} twice, at r1c\\d and r1c\\d`)).waitFor();
  await paste(`http://127.0.0.1:1/${VARIANT.replaceAll("~", "%7E")}`);
  await eventually(async () => (await page.locator("main [role=gridcell]").count()) === 16, "the link opens");
});
