// The real binary and a real browser.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const BINARY = process.env.BACKTRAIL ?? "target/debug/backtrail";

export function backtrail(args, input = "") {
  return execFileSync(BINARY, args, { input, encoding: "utf8" }).trim();
}

function launchOptions() {
  const places = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  return { executablePath: process.env.CHROMIUM ?? places.find(existsSync), args: ["--disable-gpu", "--disable-quic"] };
}

export function launch() {
  return chromium.launch(launchOptions());
}

/** A browser that keeps what it stores in a folder, as a user's does. The others keep it in memory. */
export function launchWithProfile(folder) {
  return chromium.launchPersistentContext(folder, launchOptions());
}
