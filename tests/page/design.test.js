import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { ask, assertAccessible, backtrail, eventually, launch, OUTAGE, openApp, press } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const TEA = "tea\n  boil\n    fill\n  pour\n";
const QUEENS = "examples/design/queens-first.outline";

const editor = (page) => page.getByRole("textbox", { name: "Outline" });
const node = (page, name) => page.getByRole("treeitem", { name: new RegExp(`^${name}(, to do)?$`) });
const title = (page) => page.getByLabel("Title").inputValue();

/** The text in the library, folded lines and all. */
async function kept(page) {
  return (await ask(page, `documents/${page.url().split("/").at(-1)}`)).content.text;
}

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
  const app = await openApp(t, browser, options);
  const page = Object.assign(await app.tab("#/design"), { app });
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
  await becomes(() => page.getByLabel("Generated code").textContent(), "There is no code until line 2 is mended.");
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
  await page.locator(".margin .foldable .sign").nth(1).click();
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
  await becomes(() => kept(page), "tea\n  warm\n  boil it\n    fill\n  pour\n");
  await page.reload();
  await shows(page, "tea\n  warm\n  boil it\n  pour\n");
  await node(page, "boil it").click();
  await keys(page, "Space");
  await draws(page, "tea warm boil it fill pour");
  await page.getByLabel("Level of refinement").fill("1");
  await draws(page, "tea warm boil it pour");
});

test("a folded step is cut, copied, pasted over and deleted whole", async (t) => {
  const page = await openDesign(t);
  const foldBoil = async () => {
    await editor(page).fill(TEA);
    await draws(page, "tea boil fill pour");
    await keys(page, "Control+Home", "ArrowDown", "Control+.");
    await shows(page, "tea\n  boil\n  pour\n");
    await keys(page, "Shift+Home");
  };
  await foldBoil();
  await keys(page, "Control+x");
  await becomes(() => kept(page), "tea\n\n  pour\n");
  await keys(page, "Control+End", "Control+v");
  await shows(page, "tea\n\n  pour\n  boil\n    fill");
  await foldBoil();
  await keys(page, "Control+c", "Control+v");
  await shows(page, TEA);
  await foldBoil();
  await keys(page, "Delete");
  await becomes(() => kept(page), "tea\n\n  pour\n");
  await foldBoil();
  await page.keyboard.type("  heat");
  await becomes(() => kept(page), "tea\n  heat\n    fill\n  pour\n");
});

test("the buttons act on the node that is seen", async (t) => {
  const page = await openDesign(t);
  await node(page, "fill").click();
  await page.getByLabel("Level of refinement").fill("1");
  await press(page, "Rename");
  assert.equal(await page.getByLabel("Step", { exact: true }).inputValue(), "boil");
  await keys(page, "Escape");
  await node(page, "pour").dblclick();
  assert.equal(await page.getByLabel("Step", { exact: true }).inputValue(), "pour");
  await keys(page, "Escape");
  await node(page, "pour").click();
  await keys(page, "Delete");
  await shows(page, "tea\n  boil\n    fill\n");
  await keys(page, "Delete");
  await shows(page, "tea\n");

  await editor(page).fill("while hot:\n  wait\npour\n");
  await page.getByText("Level 1 of 2").waitFor();
  await page.getByLabel("Level of refinement").fill("2");
  await node(page, "design").click();
  await keys(page, "Delete");
  await page.getByText("the root only holds").waitFor();
  await node(page, "hot").click();
  await keys(page, "Delete");
  await page.getByText("a test stays with its loop").waitFor();
  await node(page, "pour").dragTo(node(page, "hot"));
  await shows(page, "while hot:\n  pour\n  wait\n");
});

test("another tab, an input method and a stopped server lose no typing", async (t) => {
  const page = await openDesign(t);
  await becomes(() => kept(page), TEA);
  const other = await page.app.tab("#/design");
  await keys(page, "ArrowLeft", "ArrowLeft");
  await editor(other).fill(`green ${TEA}`);
  await shows(page, `green ${TEA}`);
  await keys(page, "X");
  await shows(other, "green tea\n  boil\n    fill\n  pouXr\n");

  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "ち", selectionStart: 1, selectionEnd: 1 });
  await shows(other, "green tea\n  boil\n    fill\n  pouXちr\n");
  await editor(other).fill("tea\n  boil\n    fill\n  pouXちr\n");
  await becomes(() => kept(page), "tea\n  boil\n    fill\n  pouXちr\n");
  await method.send("Input.insertText", { text: "茶" });
  const both = "tea\n  boil\n    fill\n  pouX茶r\n";
  await shows(page, both);
  await other.close();

  await page.app.kill();
  await page.getByText(OUTAGE).waitFor();
  await keys(page, "Control+End");
  await page.keyboard.insertText("  sip");
  await keys(page, "Control+a", "Delete", "Control+z");
  await shows(page, `${both}  sip`);
  await page.app.start();
  await draws(page, "tea boil fill pouX茶r sip");
  await becomes(() => kept(page), `${both}  sip`);
  await page.reload();
  await press(page, "Undo");
  await shows(page, both);
  await editor(page).pressSequentially("!");
  await page.evaluate(() => document.execCommand("undo"));
  await shows(page, both);
  await becomes(() => kept(page), both);
});

test("files are opened, saved and exported, and New and Open destroy nothing", async (t) => {
  const page = await openDesign(t);
  await page.getByLabel("Title").fill("Mine");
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
  await file.setInputFiles("docs/design-level-1.svg");
  await page.getByText("This is an SVG picture").waitFor();
  await keys(page, "Escape", "Control+z");
  assert.equal(await title(page), "queens");
  await press(page, "New");
  await draws(page, "");
  await page.reload();
  await press(page, "Open");
  await page.getByRole("link", { name: "Mine" }).click();
  await shows(page, TEA);
});

test("the first version of a kept draft is adopted once, and a later one is left alone", async (t) => {
  const page = await openDesign(t);
  const plant = async (text) => {
    await page.evaluate((draft) => localStorage.setItem("design", draft), text);
    return page.app.tab("#/design");
  };
  const draft = readFileSync("tests/fixtures/design-draft-1.json", "utf8");
  const adopted = await plant(draft);
  await shows(adopted, "tea\n  boil\n  pour\n    wait\n");
  await draws(adopted, "tea boil pour");
  await adopted.getByText("in Python").waitFor();
  assert.equal(await title(adopted), "tea");
  const later = JSON.stringify({ version: 2, text: "later" });
  for (const text of [draft, later]) assert.equal((await plant(text)).url(), adopted.url());
  assert.equal(await page.evaluate(() => localStorage.getItem("design")), later);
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
    await page.getByText("Line 1,").waitFor();
    await assertAccessible(page, "the code and a fault");
    await press(page, "Help");
    await assertAccessible(page, "the help");
  });
}
