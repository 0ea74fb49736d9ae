// Running a design in the Design view.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, eventually, launch, openApp, press } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const SQUARES = `list squares
  @data found: int[]
  for n from 1 to 3:
    note one
      @code append(found, square(n))
    show all
      @code print(found)
  procedure square(n) -> int:
    return n * n:
`;

const editor = (page) => page.getByRole("textbox", { name: "Outline" });
const region = (page, name) => page.getByRole("region", { name, exact: true });
const holds = (locator, text) => locator.filter({ hasText: text }).first().waitFor();
const says = (page, text) => holds(page.locator(".whereabouts"), text);

async function openDesign(t, text, options) {
  const app = await openApp(t, browser, options);
  const page = Object.assign(await app.tab("#/design"), { app });
  await editor(page).fill(text);
  return page;
}

test("a run is stepped through, and lit in the outline, the tree and the code", async (t) => {
  const page = await openDesign(t, SQUARES);
  await page.locator(".margin .number").nth(6).click();
  await page.locator(".margin .breakpoint").waitFor();
  await page.keyboard.press("Control+Enter");
  await says(page, "Breakpoint on line 6: show all");
  await press(page, "Run");
  await holds(region(page, "Data").locator("mark"), /^4$/);
  assert.equal(await region(page, "Output").textContent(), "1\n");
  assert.equal(await page.locator(".margin .lit").textContent(), "6");
  assert.equal(await page.locator("design-tree .lit").first().getAttribute("aria-label"), "show all, 2×");
  await press(page, "Code");
  await holds(region(page, "Generated code").locator("mark"), "println!");

  await page.keyboard.press("Shift+F7");
  await holds(region(page, "Call stack"), /square\(2\).*main program/);
  await page.getByRole("button", { name: /^main program/ }).click();
  await holds(region(page, "Data"), "found");
  await press(page, "Calls");
  await page.getByRole("treeitem", { name: "square(1) → 1" }).dblclick();
  await holds(region(page, "Call stack"), "square(1)");
  await page.keyboard.press("Shift+F8");
  await says(page, "line 6");

  await editor(page).press("Control+Home");
  await page.keyboard.type("@note a\n");
  await says(page, "The design has changed");
  assert.equal(await page.locator(".margin .lit").count(), 0);
  await page.keyboard.press("Control+Enter");
  await says(page, "Breakpoint on line 7");
  await page.locator(".margin .breakpoint .number").click();
  await page.locator(".margin .breakpoint").waitFor({ state: "detached" });
  await press(page, "Run");
  await holds(region(page, "Output"), "1 4 9");
});

test("to-dos are asked, a fault is shown, and an endless loop blocks nothing", async (t) => {
  const text =
    "share\n  @data n: int\n  if <b>hungry:\n    call eat(how many):\nprocedure eat(k):\n  @code print(6 / k)\n";
  const page = await openDesign(t, text);
  await press(page, "Run");
  await page.getByText("To do: if <b>hungry").waitFor();
  await page.keyboard.press("Enter");
  await page.getByLabel("Answer").fill("lots");
  await page.keyboard.press("Enter");
  await page.getByText("Answer with a value of type int").waitFor();
  await page.getByLabel("Answer").fill("0");
  await page.keyboard.press("Enter");
  await page.getByText("6 / 0 divides by zero").waitFor();
  assert.equal(await page.locator(".margin .lit.fault").textContent(), "6");

  await editor(page).fill("count\n  @data n: int\n  while true:\n    add\n      @code n += 1\n");
  await press(page, "Run");
  await says(page, /Step [\d,]{6,}Running/);
  await page.getByLabel("Title").fill("Endless");
  await page.getByLabel("Speed").fill("0");
  await press(page, "Pause");
  await says(page, "Line");
  const step = async () => Number((await page.locator(".whereabouts .soft").textContent()).replace(/\D/g, ""));
  const paused = await step();
  await page.app.kill();
  await page.app.start();
  await press(page, "Step back");
  await says(page, `Step ${(paused - 1).toLocaleString("en")}Line`);
  await press(page, "Run");
  await eventually(async () => (await step()) > paused, "it goes on");
  assert.ok((await step()) < paused + 100, "the slider holds it back");
  await press(page, "Stop");
  await region(page, "Data").waitFor({ state: "hidden" });
});

test("an example runs on a phone, with its array as a board or a grid", async (t) => {
  const page = await openDesign(t, "mine", { colorScheme: "dark", viewport: { width: 375, height: 667 } });
  await press(page, "Examples");
  await page.getByRole("button", { name: /^queens-first/ }).click();
  await page.getByRole("treeitem", { name: /^find the first way/ }).waitFor();
  await press(page, "Run");
  await page.getByRole("img", { name: "Queens in columns 0, 4, 7, 5, 2, 6, 1, 3" }).waitFor();
  await assertAccessible(page, "a run");
  await page.getByLabel("Show column as").selectOption("grid");
  await holds(region(page, "Data").locator("table"), "04752613");
  await page.goBack();
  await eventually(async () => (await editor(page).inputValue()) === "mine", "the first design is kept");
});
