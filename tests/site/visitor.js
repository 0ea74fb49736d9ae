// Someone who visits the static site with a browser of their own, which keeps its files on disk.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { call, cell, named, openTab, PUZZLE, SOLUTION } from "../page/harness.js";
import { StaticHost } from "../page/hosts/static.js";
import { launchWithProfile } from "../page/programs.js";

export const BLANKS = [...PUZZLE].flatMap((given, index) => (given === "." ? [index] : []));

export class Visitor {
  folder = mkdtempSync(join(tmpdir(), "backtrail-"));
  errors = [];

  static async arrive(context) {
    const visitor = new Visitor();
    visitor.host = await new StaticHost().start();
    await visitor.startBrowser();
    context.after(async () => {
      await visitor.session.close();
      visitor.host.close();
      rmSync(visitor.folder, { recursive: true, maxRetries: 5 });
      assert.deepEqual(visitor.errors, []);
    });
    return visitor;
  }

  async startBrowser() {
    this.session = await launchWithProfile(join(this.folder, "profile"));
    this.session.setDefaultTimeout(40000);
  }

  /** Kills all its processes, so that none writes anything more. */
  async crash() {
    const browser = await this.session.browser().newBrowserCDPSession();
    const { processInfo } = await browser.send("SystemInfo.getProcessInfo");
    const closed = this.session.waitForEvent("close");
    process.kill(-processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
    await closed;
  }

  tab(hash = "") {
    return openTab(this.session, this.host.address + hash, this.errors);
  }

  /** A page that shares the site's storage, and does nothing. */
  async blank() {
    const page = await this.session.newPage();
    await page.goto(this.host.blank);
    return page;
  }
}

export async function enter(page, index) {
  await cell(page, index).click();
  await page.keyboard.press(SOLUTION[index]);
  await shows(page, index);
}

export function shows(page, index) {
  return named(page, index, new RegExp(`, ${SOLUTION[index]}$`));
}

export function allSaved(page) {
  return call(page, "saving/outbox.js", "allSaved");
}
