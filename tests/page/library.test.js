import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { ask, assertAccessible, eventually, launch, openApp, PUZZLE, PUZZLES, press } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const THERMO = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2";

function counts(page, text) {
  return page.locator("puzzle-list > p", { hasText: new RegExp(`^${text}$`) }).waitFor();
}

function choose(page, lines) {
  const file = { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(lines.join("\n")) };
  return page.locator("input[type=file]").setInputFiles(file);
}

async function saved(page, format) {
  await press(page, "Export");
  await page.getByLabel("Format").selectOption(format);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save the file")]);
  return readFileSync(await file.path(), "utf8");
}

test("an import uses or names all that it is given, and an export keeps titles", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/library");
  await press(page, "Import");
  await choose(page, [PUZZLE, PUZZLE.slice(1), PUZZLE, ".".repeat(81)]);
  await page.getByLabel("Or paste them").fill(`${PUZZLES[1]}\nFrom: Ann\n${PUZZLES[2]}`);
  await press(page, "Add to the library");
  for (const text of ["Line 2: the puzzle has 80 cells", "Added 2 puzzles", "Line 2: this text is no puzzle"])
    await page.getByText(text).waitFor();
  await assertAccessible(page, "import");
  await press(page, "Skip it and add 2 puzzles");
  for (const text of ["Added 1 puzzle", "already in the library: line 3", "not unique: line 4", "Skipped 1 damaged"])
    await page.getByText(text).waitFor();
  await press(page, "Add to the library");
  await page.getByText("Choose a file, or paste").waitFor();
  await page.keyboard.press("Escape");

  const title = "=<img src=x onerror=alert(1)>";
  await counts(page, "103 puzzles");
  await press(page, "Edit Puzzle 103");
  await page.getByLabel("Title").fill(title);
  await page.getByLabel("Notes").fill("one\ntwo");
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.getByLabel("Search").fill("ONERROR");
  await counts(page, "1 puzzle");
  assert.equal(await page.locator(".shelf h2").textContent(), title);
  assert.equal(await page.locator("main img").count(), 0);
  assert.equal(await saved(page, "line"), `${PUZZLE}\n`);
  assert.equal(await saved(page, "csv"), `puzzle,title,notes\n${PUZZLE},"'${title}","one\ntwo"\n`);

  await page.getByRole("link", { name: title }).click();
  await page.getByRole("heading", { level: 1, name: title }).waitFor();
});

test("each removal is undone by itself, and all that is removed can be restored", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab("#/library?search=twin");
  await app.library(["import", "--title", "Twin"], PUZZLES.slice(0, 6).join("\n"));
  await app.library(["rate"]);
  await page.reload();
  const bin = page.getByRole("button", { name: "Remove Twin" }).first();
  await bin.click();
  await counts(page, "5 puzzles");
  // The second click of a double click, once the next card has moved under the pointer.
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  for (const left of ["4 puzzles", "3 puzzles", "2 puzzles", "1 puzzle"]) {
    await bin.click();
    await counts(page, left);
  }
  const undo = page.getByRole("button", { name: "Undo" });
  assert.equal(await undo.count(), 5);
  await undo.first().click();
  await counts(page, "2 puzzles");
  assert.match(await app.library(["list", "--search", "twin"]), /^106\t.*\n101\t[^\n]*$/);

  await ask(page, "documents", { kind: "queens", content: { name: "Twin board" } });
  await press(page, "Boards");
  await press(page, "Remove Twin board");
  await press(page, "Removed");
  await counts(page, "4 removed puzzles");
  await assertAccessible(page, "removed");
  await press(page, "Restore Twin");
  await counts(page, "3 removed puzzles");
  await press(page, "Restore Twin board");
  await press(page, "Boards");
  await page.getByRole("link", { name: "Twin board" }).waitFor();
});

test("the address keeps the search, the filters and the page", async (t) => {
  const app = await openApp(t, browser, { viewport: { width: 375, height: 667 } });
  const page = await app.tab("#/library");
  const number = page.getByLabel("Page", { exact: true });
  await page.getByLabel("Progress").selectOption("new");
  await press(page, "Last page");
  await page.getByRole("link", { name: "Puzzle 1", exact: true }).waitFor();
  await number.fill("3");
  await number.press("Enter");
  await page.getByRole("link", { name: "Puzzle 40" }).click();
  await page.getByRole("heading", { level: 1, name: "Puzzle 40" }).waitFor();
  await page.goBack();
  await page.getByRole("link", { name: "Puzzle 40" }).waitFor();
  assert.equal(new URL(page.url()).hash, "#/library?progress=new&page=3");
  assert.equal(await number.inputValue(), "3");
  await assertAccessible(page, "library");
  const small = await page
    .locator(":is(button, .button, select, input, nav a):visible")
    .evaluateAll((all) => all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML));
  assert.deepEqual(small, []);

  await page.getByLabel("Search").fill("53");
  await counts(page, "1 puzzle");
  await press(page, "Edit Puzzle 53");
  await page.goForward();
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.goto(`${app.address}#/play/abc`);
  await page.getByText("nothing numbered").waitFor();

  await page.goto(`${app.address}#/library?rules=thermometer`);
  await page.getByText("No puzzle matches").waitFor();
  await app.library(["import"], THERMO);
  await page.getByText("Rules: cage, thermometer").waitFor();
  assert.ok((await page.locator(".shelf sudoku-board .rules").count()) > 0);
  await page.getByLabel("Rules").selectOption("classic");
  await counts(page, "100 puzzles");
});

test("with the server down an edit is kept, and a dialog shows what goes wrong", async (t) => {
  const app = await openApp(t, browser);
  const page = await app.tab("#/library?search=7");
  await counts(page, "1 puzzle");
  await app.kill();
  await press(page, "Export");
  await press(page, "Save the file");
  await page.locator("dialog").getByText("Not exported").waitFor();
  await page.evaluate(async () => {
    const { toast } = await import(new URL("dom.js", document.querySelector("script[type=module]").src));
    toast("Seen?", { label: "Yes", act() {} });
  });
  await press(page, "Yes");
  await page.keyboard.press("Escape");

  await press(page, "Edit Puzzle 7");
  await page.getByLabel("Title").fill("Typed meanwhile");
  await page.keyboard.press("Enter");
  await page.locator("dialog").getByText("Not saved yet").waitFor();
  await page.close();
  await app.library(["edit", "7", "--notes", "From elsewhere"]);
  await app.start();
  const next = await app.tab("#/library?search=7");
  await eventually(
    async () => /Typed meanwhile.*From elsewhere/.test(await next.locator(".shelf").textContent()),
    "both changes are shown",
  );
});

test("notes that were typed outlast their dialog, and can be taken back", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/library?search=7");
  const kept = page.locator(".shelf").getByText("Half a thought");
  const type = async () => {
    await press(page, "Edit Puzzle 7");
    await page.getByLabel("Notes", { exact: true }).fill("Half a thought");
  };
  await type();
  await page.keyboard.press("Escape");
  await kept.waitFor();
  await press(page, "Undo");
  await kept.waitFor({ state: "hidden" });
  await type();
  await page.reload();
  await kept.waitFor();
});
