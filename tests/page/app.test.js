import { after, test } from "node:test";
import { assertAccessible, BLANK, CLASHING, cell, GAME, launch, named, openApp, openSolver, press } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function write(page, index, key) {
  await cell(page, index).click();
  await page.keyboard.press(key);
}

test("queens by hand, browsed and counted", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/queens");
  await cell(page, 0).click();
  await named(page, 63, /empty, attacked/);
  await write(page, 9, "ArrowDown");
  await named(page, 9, /queen, attacked/);
  await press(page, "Next solution");
  await page.getByText("A solution").waitFor();
  await press(page, "Count all solutions");
  await page.getByText("92 solutions").waitFor();
});

test("a board with a queen and blocked squares is completed, or cannot be", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/queens");
  await page.getByLabel("Board size").selectOption("4");
  await cell(page, 1).focus();
  await page.keyboard.press("x");
  await named(page, 1, /blocked/);
  await cell(page, 4).click();
  await press(page, "Complete this board");
  await named(page, 2, /queen, added/);
  await press(page, "Take the added queens back");
  await press(page, "Block squares");
  await cell(page, 2).click();
  await named(page, 2, /blocked/);
  await press(page, "Complete this board");
  await page.getByText("This board cannot be completed").waitFor();
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
]) {
  test(`every view is accessible in ${colorScheme} at ${width} px`, async (t) => {
    const page = await (
      await openApp(t, browser, { colorScheme, viewport: { width, height: 800 }, hasTouch: true })
    ).tab(GAME);
    await press(page, "Fill notes");
    for (const name of ["Hint", "Show where", "Show the step"]) await press(page, name);
    await assertAccessible(page, "a hint");
    await cell(page, BLANK).tap();
    await page.getByRole("button", { name: CLASHING, exact: true }).tap();
    await named(page, BLANK, /clashes/);
    await openSolver(page, "recursive");
    await press(page, "Search tree");
    await assertAccessible(page, "a solve window");
    await page.keyboard.press("Escape");
    await press(page, "New game");
    await assertAccessible(page, "a dialog");
    await page.keyboard.press("Escape");
    for (const [name, text] of [
      ["Library", "101 puzzles"],
      ["Create", "Several solutions"],
      ["Queens", "0 of 8"],
    ]) {
      await page.getByRole("link", { name, exact: true }).click();
      await page.getByText(text).waitFor();
      await assertAccessible(page, name);
    }
  });
}
