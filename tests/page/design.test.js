import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, backtrail, eventually, launch, openApp, press } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const TEA = "tea\n  boil\n    fill\n  pour\n";
const QUEENS = "examples/design/queens-first.outline";

const editor = (page) => page.getByRole("textbox", { name: "Outline" });
const node = (page, name) => page.getByRole("treeitem", { name: new RegExp(`^${name}(, to do)?$`) });
const kept = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("design")).text);

/** Waits until `read` gives what is expected. */
async function becomes(read, expected) {
  await eventually(async () => (await read()) === expected, expected).catch(async () => {
    assert.equal(await read(), expected);
  });
}

const shows = (page, text) => becomes(() => editor(page).inputValue(), text);

function draws(page, labels) {
  const read = async () => (await page.getByRole("treeitem").allTextContents()).join(" ");
  return becomes(read, labels);
}

async function openDesign(t, options) {
  const page = await (await openApp(t, browser, options)).tab("#/design");
  await editor(page).fill(TEA);
  await draws(page, "tea boil fill pour");
  return page;
}

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function saved(page, start) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("the tree and the code follow the typing, and a fault is shown", async (t) => {
  const page = await openDesign(t);
  await keys(page, "Tab");
  await page.keyboard.type("if <b>hot:\nwait");
  await shows(page, `${TEA}  if <b>hot:\n    wait`);
  await draws(page, "tea boil fill pour if <b>hot wait");
  await press(page, "Code");
  await page.getByLabel("Language").selectOption("python");
  await page.getByText('if todo("if <b>hot"):').waitFor();
  await editor(page).fill("a\n  else:");
  await page.getByRole("button", { name: /^Line 2, column 3: `else` needs/ }).click();
  await keys(page, "b", "Escape", "Tab");
  await shows(page, "a\n  b");
  assert.equal(await editor(page).evaluate((area) => area === document.activeElement), false);
});

test("steps are added, moved and removed from either side", async (t) => {
  const page = await openDesign(t);
  await keys(page, "ArrowUp", "Alt+ArrowUp");
  await shows(page, "tea\n  pour\n  boil\n    fill\n");
  await press(page, "Refine");
  await node(page, "a new step").waitFor();
  await page.keyboard.type("tilt");
  await draws(page, "tea pour tilt boil fill");

  await node(page, "boil").click();
  await keys(page, "Alt+ArrowLeft");
  await draws(page, "tea boil fill pour tilt");
  await keys(page, "Insert");
  await page.getByLabel("Step", { exact: true }).fill("while weak:");
  await keys(page, "Enter");
  await shows(page, "tea\n  boil\n    fill\n  while weak:\n  pour\n    tilt\n");
  await node(page, "tilt").dragTo(node(page, "fill"));
  await shows(page, "tea\n  boil\n    fill\n      tilt\n  while weak:\n  pour\n");
  await keys(page, "ArrowUp", "Delete");
  await draws(page, "tea boil while weak pour");
  await keys(page, "Control+z");
  await draws(page, "tea boil fill tilt while weak pour");
});

test("a fold hides steps on both sides, and typing around it loses none", async (t) => {
  const page = await openDesign(t);
  await page.locator(".margin .foldable").nth(1).click();
  await shows(page, "tea\n  boil\n  pour\n");
  await draws(page, "tea boil pour");
  await editor(page).focus();
  await page.keyboard.type(" it\nwarm");
  await becomes(() => kept(page), "tea\n  boil it\n    fill\n  warm\n  pour\n");
  await shows(page, "tea\n  boil it\n  warm\n  pour\n");
  await keys(page, "Home", "Backspace");
  await shows(page, "tea\n  boil it\n    fill\n  warm\n  pour\n");
  await node(page, "boil it").locator(".fold").click();
  await keys(page, "Alt+ArrowRight");
  await shows(page, "tea\n  warm\n  boil it\n  pour\n");
  await page.reload();
  await shows(page, "tea\n  warm\n  boil it\n  pour\n");
  await node(page, "boil it").click();
  await keys(page, "Space");
  await draws(page, "tea warm boil it fill pour");
  await page.getByLabel("Level of refinement").fill("1");
  await draws(page, "tea warm boil it pour");
});

test("files are opened, saved and exported", async (t) => {
  const page = await openDesign(t);
  const [file, outline] = [page.locator("input[type=file]"), readFileSync(QUEENS, "utf8")];
  const graphml = backtrail(["design", "draw", QUEENS, "--to", "graphml"]);
  await file.setInputFiles({ name: "queens.graphml", mimeType: "text/xml", buffer: Buffer.from(graphml) });
  await shows(page, outline);
  assert.deepEqual(await saved(page, () => press(page, "Save")), ["queens.outline", outline]);
  for (const [choice, name, args] of [
    ["SVG picture", "queens.svg", ["draw"]],
    ["GraphML for yEd", "queens.graphml", ["draw", "--to", "graphml"]],
    ["Rust code", "queens.rs", ["code", "--lang", "rust"]],
  ]) {
    await press(page, "Export");
    const expected = [name, `${backtrail(["design", ...args, QUEENS])}\n`];
    assert.deepEqual(await saved(page, () => press(page, choice)), expected);
  }
  await file.setInputFiles({ name: "bad.graphml", mimeType: "text/xml", buffer: Buffer.from("<graphml>") });
  await page.getByText("the file is cut short").waitFor();
  await keys(page, "Escape");
  await press(page, "New");
  await draws(page, "");
  await press(page, "Undo");
  await shows(page, outline);
});

test("the first version of a kept draft opens, and a later one is left alone", async (t) => {
  const page = await openDesign(t);
  const draft = JSON.parse(readFileSync("tests/fixtures/design-draft-1.json", "utf8"));
  const plant = async (value) => {
    await page.evaluate((text) => localStorage.setItem("design", text), JSON.stringify(value));
    await page.reload();
  };
  await plant(draft);
  await shows(page, "tea\n  boil\n  pour\n    wait\n");
  await draws(page, "tea boil pour");
  await page.getByText("in Python").waitFor();
  await plant({ version: 2, text: "later" });
  await page.getByText("A later release").waitFor();
  assert.equal(await kept(page), "later");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 375],
]) {
  test(`the design view is accessible in ${colorScheme} at ${width} px`, async (t) => {
    const page = await openDesign(t, { colorScheme, viewport: { width, height: 800 } });
    await assertAccessible(page, "the tree");
    await press(page, "Code");
    await editor(page).fill("else:");
    await page.getByText("Line 1").waitFor();
    await assertAccessible(page, "the code and a fault");
    await press(page, "Help");
    await assertAccessible(page, "the help");
  });
}
