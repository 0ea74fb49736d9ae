// The library in the browser: it survives, says when it may not, and goes to the command and back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, assertAccessible, backtrail, eventually, GAME, named, PUZZLE, PUZZLES, press } from "../page/harness.js";
import { withStoredLibrary } from "../page/hosts/site.js";
import { allSaved, BLANKS, enter, shows, Visitor } from "./visitor.js";

const MANY = backtrail(["sudoku", "generate", "-n", "3000", "--seed", "7"]);

/** Runs SQL on a file with another build of SQLite, and gives the first row of `query`. */
function sqlite(file, script, query) {
  const program = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.executescript(sys.stdin.read())
print(*db.execute(sys.argv[2]).fetchone())`;
  return execFileSync("python3", ["-c", program, file, query], { input: script, encoding: "utf8" }).trim();
}

async function downloadLibrary(page, path) {
  await page.getByRole("link", { name: "Library", exact: true }).click();
  await press(page, "File");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await download.saveAs(path);
  return path;
}

async function startImport(page, text) {
  await page.evaluate(async (text) => {
    const { upload } = await import(new URL("server.js", document.querySelector("script[type=module]").src));
    globalThis.imported = upload("puzzles/import", new Blob([text])).catch((error) => error.message);
  }, text);
}

test("a game survives a closed tab and a killed browser", async (t) => {
  const visitor = await Visitor.arrive(t);
  const first = await visitor.tab(GAME);
  await enter(first, BLANKS[0]);
  await first.close();
  const second = await visitor.tab(GAME);
  await shows(second, BLANKS[0]);
  await enter(second, BLANKS[1]);
  await allSaved(second);
  await visitor.crash();
  await visitor.startBrowser();
  const third = await visitor.tab(GAME);
  for (const index of BLANKS.slice(0, 2)) await shows(third, index);
  await press(third, "Undo");
  await named(third, BLANKS[1], /empty$/);
});

test("a change that a crash leaves half written is taken back", async (t) => {
  const visitor = await Visitor.arrive(t);
  const page = await visitor.tab(GAME);
  await enter(page, BLANKS[0]);
  await allSaved(page);
  const before = (await ask(page, "puzzles")).total;
  // SQLite has flushed its journal by then, and writes the library's own pages.
  const hangInMidWrite = () => {
    const { prototype } = FileSystemSyncAccessHandle;
    const { write, flush } = prototype;
    let journal;
    let pages = 0;
    prototype.flush = function () {
      journal = this;
      flush.call(this);
    };
    prototype.write = function (...args) {
      const written = write.apply(this, args);
      if (journal && journal !== this && journal.getSize() > 0 && ++pages === 3) {
        console.log("torn");
        for (;;);
      }
      return written;
    };
  };
  for (const worker of page.workers()) await worker.evaluate(hangInMidWrite).catch(() => {});
  const torn = page.waitForEvent("console", (line) => line.text() === "torn");
  await startImport(page, MANY);
  await torn;
  await visitor.crash();
  await visitor.startBrowser();

  const next = await visitor.tab(GAME);
  await shows(next, BLANKS[0]);
  assert.equal((await ask(next, "puzzles")).total, before);
  const file = await downloadLibrary(next, join(visitor.folder, "after.sqlite"));
  assert.equal(sqlite(file, "", "PRAGMA integrity_check"), "ok");
});

test("two tabs that start a new library together share one, and write in turns", async (t) => {
  const visitor = await Visitor.arrive(t);
  const [importer, player] = await Promise.all([visitor.tab("#/library"), visitor.tab(GAME)]);
  await startImport(importer, MANY);
  for (const index of BLANKS.slice(0, 5)) await enter(player, index);
  assert.equal((await importer.evaluate(() => globalThis.imported)).added.count, 3000);
  await allSaved(player);
  const file = await downloadLibrary(importer, join(visitor.folder, "both.sqlite"));
  assert.equal(sqlite(file, "", "PRAGMA integrity_check"), "ok");
  assert.equal(sqlite(file, "", "SELECT undoable FROM documents"), "5");
  assert.equal(backtrail(["library", "export", "--db", file]).split("\n").length, (await ask(player, "puzzles")).total);
});

test("the library goes to the command and back, and the earlier one stays", async (t) => {
  const visitor = await Visitor.arrive(t);
  const page = await visitor.tab(GAME);
  await enter(page, BLANKS[0]);
  await allSaved(page);
  const db = await downloadLibrary(page, join(visitor.folder, "my library.sqlite"));
  await assertAccessible(page, "the library's file");
  assert.equal(backtrail(["library", "export", "--progress", "started", "--db", db]), PUZZLE);
  backtrail(["library", "import", "-", "--title", "From the command", "--db", db], PUZZLES[1]);

  await page.getByLabel("Library file").last().setInputFiles(db);
  await page.getByText("From the command").waitFor();
  // The key is part of the stored layout.
  assert.match(await page.evaluate(() => localStorage.getItem("library-file-1")), /^library-\d+\.sqlite$/);
  await shows(await visitor.tab(GAME), BLANKS[0]);

  await press(page, "File");
  await Promise.all([page.waitForEvent("load"), press(page, "Open")]);
  await page.getByRole("button", { name: "File", exact: true }).waitFor();
  assert.equal((await ask(page, "puzzles?search=command")).total, 0);
});

test("a file that is no sound library is refused, and nothing is lost", async (t) => {
  const visitor = await Visitor.arrive(t);
  const page = await visitor.tab(GAME);
  await enter(page, BLANKS[0]);
  const sound = readFileSync(await downloadLibrary(page, join(visitor.folder, "sound.sqlite")));
  const altered = (name, script) => {
    const file = join(visitor.folder, name);
    writeFileSync(file, sound);
    sqlite(file, script, "SELECT 1");
    return readFileSync(file);
  };
  for (const [name, buffer, cause] of [
    ["puzzles.txt", Buffer.from(PUZZLE), /no Backtrail library/],
    ["cut.sqlite", sound.subarray(0, sound.length / 2), /damaged/],
    ["foreign.sqlite", altered("foreign", "PRAGMA application_id = 7"), /belongs to another program/],
    ["newer.sqlite", altered("newer", "PRAGMA user_version = 99"), /newer/],
  ]) {
    await page.getByLabel("Library file").last().setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.getByText(`${name} cannot be opened`).waitFor();
    assert.match(await page.locator("dialog [role=status]").first().textContent(), cause);
  }
  await shows(await visitor.tab(GAME), BLANKS[0]);
});

test("a library of each version opens where the browser keeps it", async (t) => {
  const visitor = await Visitor.arrive(t);
  const blank = await visitor.blank();
  for (const version of [1, 2, 3]) {
    const file = join(visitor.folder, `${version}.sqlite`);
    const dump = readFileSync(`tests/fixtures/library-${version}.sql`, "utf8");
    const title = sqlite(file, dump, "SELECT title FROM puzzles WHERE id = 1");
    await withStoredLibrary(blank, () => new Uint8Array(readFileSync(file)));
    const page = await visitor.tab("#/play/1");
    await page.getByRole("heading", { name: title, exact: true }).waitFor();
    assert.ok((await ask(page, "games/1")).entry.seconds >= 42);
    await page.close();
  }
});

test("a full storage is named, and the moves are saved once there is room", async (t) => {
  const visitor = await Visitor.arrive(t);
  const page = await visitor.tab(GAME);
  const devtools = await visitor.session.newCDPSession(page);
  const { origin } = new URL(page.url());
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await enter(page, BLANKS[0]);
  await page.getByText(/Not saved yet.*storage is full/).waitFor();
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await allSaved(page);
  await shows(await visitor.tab(GAME), BLANKS[0]);
  assert.equal(await page.locator("#banner").textContent(), "");
});

test("without files the app says so, and its library can be downloaded", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.session.addInitScript(() => {
    navigator.storage.getDirectory = () => Promise.reject(new DOMException("refused", "SecurityError"));
  });
  const page = await visitor.tab(GAME);
  await page.getByText("This browser refuses to store files").waitFor();
  await enter(page, BLANKS[0]);
  await allSaved(page);
  const db = await downloadLibrary(page, join(visitor.folder, "memory.sqlite"));
  assert.equal(backtrail(["library", "export", "--progress", "started", "--db", db]), PUZZLE);
});

test("the first change asks for persistent storage, and a refusal is told once", async (t) => {
  const visitor = await Visitor.arrive(t);
  await visitor.session.addInitScript(() => {
    navigator.storage.persist = async () => !Object.assign(globalThis, { hasAsked: true });
  });
  for (const [index, notices] of [1, 0].entries()) {
    const page = await visitor.tab(GAME);
    await enter(page, BLANKS[index]);
    await eventually(() => page.evaluate(() => globalThis.hasAsked), "it asks");
    assert.equal(await page.getByText("has not promised to keep it").count(), notices);
  }
});
