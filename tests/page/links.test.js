// Links that a teacher hands out, opened by a student who has another library at another address.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import {
  assertAccessible,
  BLANK,
  cell,
  eventually,
  launch,
  named,
  openApp,
  PUZZLE,
  press,
  SOLUTION,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const START = "#/link/1/";
const MARKUP = `<img src=x onerror="throw 1"><script>throw 2</script>`;
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const [, VARIANT, DRAFT, QUEENS, DESIGN] = JSON.parse(readFileSync("tests/fixtures/links-1.json", "utf8"));

const linkTo = (parcel) => START + gzipSync(JSON.stringify(parcel)).toString("base64url");
const fragment = (link) => new URL(link).hash;
const held = (link) => JSON.parse(gunzipSync(Buffer.from(link.split(START)[1], "base64url")));
const editor = (page) => page.getByRole("textbox", { name: "Outline" });
const shown = (page, label) => page.getByLabel(label, { exact: true }).inputValue();

function titled(page, title) {
  return eventually(async () => (await shown(page, "Title")) === title, `the title is ${title}`);
}

async function copiedLink(page) {
  await press(page, "Copy link");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, await shown(page, "Link"));
  assert.ok(link.startsWith(page.url().split("#")[0] + START));
  assert.match(link.split(START)[1], /^[\w-]+A$/);
  return link;
}

/** How many documents the Open dialog lists. */
async function listed(page) {
  await press(page, "Open");
  const rows = page.locator("dialog document-list").first().getByRole("link");
  await rows.first().waitFor();
  const count = await rows.count();
  await press(page, "Close");
  return count;
}

test("a puzzle goes with its title and notes and without its game, and opens once", async (t) => {
  const parcel = { kind: "puzzle", text: PUZZLE, title: MARKUP, notes: `Für Freitag 🙂 ${MARKUP}` };
  const teacher = await (await openApp(t, browser, CLIPBOARD)).tab(linkTo(parcel));
  await cell(teacher, BLANK).click();
  await teacher.keyboard.press(SOLUTION[BLANK]);
  const link = await copiedLink(teacher);
  assert.deepEqual(held(link), parcel);
  await teacher.getByText("opens only on this computer").waitFor();
  await assertAccessible(teacher, "the link's dialog");

  const school = await openApp(t, browser);
  const student = await school.tab(fragment(link));
  assert.equal(await student.locator("h1").textContent(), MARKUP);
  assert.equal(await student.locator(".remark").textContent(), parcel.notes);
  await named(student, BLANK, /empty/);
  await cell(student, BLANK).click();
  await student.keyboard.press(`Shift+Digit${SOLUTION[BLANK]}`);
  const again = await school.tab(fragment(link));
  assert.equal(again.url(), student.url());
  await named(again, BLANK, /notes \d/);
  assert.equal(await again.locator("main img, main script").count(), 0);
});

test("a design goes whole, does not run, and keeps the student's work", async (t) => {
  const text = `${MARKUP}\n  say ${MARKUP}\n    @code print("<b>hi</b>")\n`;
  const teacher = await (await openApp(t, browser, CLIPBOARD)).tab("#/design");
  await teacher.getByLabel("Title").fill(MARKUP);
  await editor(teacher).fill(text);
  await press(teacher, "Run");
  const link = fragment(await copiedLink(teacher));

  const school = await openApp(t, browser);
  const [student, twin] = await Promise.all([school.tab(link), school.tab(link)]);
  assert.equal(twin.url(), student.url());
  await twin.close();
  await titled(student, MARKUP);
  assert.equal(await editor(student).inputValue(), text);
  await student.getByRole("treeitem").nth(1).waitFor();
  assert.equal(await student.locator("main img, main script, main b:text('hi')").count(), 0);
  assert.ok(await teacher.getByRole("button", { name: "Stop", includeHidden: true }).isEnabled());
  assert.ok(await student.getByRole("button", { name: "Stop" }).isDisabled());

  await editor(student).fill("my answer\n");
  assert.equal(await listed(student), 1);
  await student.goto(student.url().split("#")[0] + link);
  await student.getByText("This is your work on it").waitFor();
  await eventually(async () => (await editor(student).inputValue()) === "my answer\n", "the work is kept");
  await press(student, "Start a fresh copy");
  await eventually(async () => (await editor(student).inputValue()) === text, "a fresh copy opens");
  assert.equal(await listed(student), 2);
});

test("a draft goes to be edited, finished or not, and to be played once it is unique", async (t) => {
  const teacher = await (await openApp(t, browser)).tab(DRAFT.link);
  await teacher.getByText("Not a puzzle yet").waitFor();
  await press(teacher, "Share");
  assert.deepEqual(held(await shown(teacher, "Draft link")).content, DRAFT.holds.content);
  assert.equal(await teacher.getByLabel("Puzzle link").count(), 0);
  await press(teacher, "Close");

  await press(teacher, "Paste");
  await teacher.getByLabel("A grid in any format").fill(`https://example.org/app/${VARIANT.link}`);
  await press(teacher, "Use this puzzle");
  await teacher.locator(".notice").getByText("Unique").waitFor();
  await press(teacher, "Share");
  const [playing, editing] = [await shown(teacher, "Puzzle link"), await shown(teacher, "Draft link")];
  await assertAccessible(teacher, "the Share dialog");

  const school = await openApp(t, browser);
  const player = await school.tab(fragment(playing));
  assert.equal(await player.locator("h1").textContent(), VARIANT.holds.title);
  await named(player, 0, /empty.*cage/);
  const setter = await school.tab(fragment(editing));
  await setter.getByRole("list", { name: "Rules" }).getByText("Thermometer").waitFor();
});

test("a link that the clipboard refuses is shown, and a phone can send it", async (t) => {
  const page = await (await openApp(t, browser)).tab(QUEENS.link);
  await named(page, 1, /queen/);
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    navigator.share = async ({ url }) => Object.assign(globalThis, { sent: url });
  });
  await press(page, "Copy link");
  await page.getByText("It is selected, for you to copy").waitFor();
  const link = await page.evaluate(() => getSelection().toString());
  assert.deepEqual(held(link).content, QUEENS.holds.content);
  await press(page, "Send");
  assert.equal(await page.evaluate(() => globalThis.sent), link);
});

test("a link from any address can be pasted, as mail leaves it", async (t) => {
  const mailed = (link) => `<http://127.0.0.1:1/${link.slice(0, 50)}\n> ${link.slice(50)}>.`;
  const page = await (await openApp(t, browser)).tab(VARIANT.link);
  await press(page, "New game");
  await page.getByLabel("Or paste").fill(mailed(DESIGN.link));
  await press(page, "Play this puzzle");
  await titled(page, "Rooks");

  await press(page, "Open");
  await page.getByLabel("Or paste a link").fill(QUEENS.link.slice(0, -9));
  await press(page, "Open the link");
  await page.getByText("cut short or damaged").waitFor();
  await page.getByLabel("Or paste a link").fill(mailed(QUEENS.link));
  await press(page, "Open the link");
  await titled(page, "Finish it");

  await page.getByRole("link", { name: "Library" }).click();
  await press(page, "Import");
  await page.getByLabel("Or paste them").fill(JSON.stringify({ puzzle: PUZZLE, notes: DRAFT.link }));
  await press(page, "Add to the library");
  await page.getByText("Added 1 puzzle").waitFor();
  await page.getByLabel("Or paste them").fill(mailed(DRAFT.link));
  await press(page, "Add to the library");
  await page.getByRole("link", { name: "Open it" }).click();
  await titled(page, "Half done");
});

test("a link that is cut, too new, too large or no puzzle says so, as text", async (t) => {
  const page = await (await openApp(t, browser)).tab("#/library");
  const cases = [
    [DESIGN.link.slice(0, -1), "cut short or damaged"],
    [DESIGN.link.replace("/1/", "/2/"), "newer Backtrail"],
    ["#/link", "cut short or damaged"],
    [linkTo({ kind: "design", content: { text: " ".repeat(70_000_000) } }), "too large for a link"],
    [linkTo({ kind: MARKUP }), MARKUP],
    [linkTo({ kind: "puzzle", text: ".".repeat(81) }), "more than one solution"],
  ];
  for (const [link, cause] of cases) {
    await page.goto(page.url().split("#")[0] + link);
    await page.locator("main .notice.bad").getByText(cause).waitFor();
  }
});
