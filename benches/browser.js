// `check` on the static site's own WebAssembly module in Chromium, for `cargo bench --bench peers -- … --in-browser`.
//
// FILE prints a count for each puzzle and then `seconds T`. --each FILE prints each line's verdict and seconds.

import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { SITE, StaticHost } from "../tests/page/hosts/static.js";
import { launch } from "../tests/page/programs.js";

const VERDICTS = ["none", "unique", "multiple"];

/** Runs in the page. The first call includes the browser's optimising of the code. */
async function check([core, texts]) {
  const engine = await import(core);
  await engine.default({ module_or_path: core.replace(/js$/, "wasm") });
  return texts.map((text) => {
    const bytes = new TextEncoder().encode(text);
    const start = performance.now();
    const counts = engine.check(bytes);
    return { seconds: (performance.now() - start) / 1000, counts: counts.join("\n") };
  });
}

const { values, positionals } = parseArgs({ options: { each: { type: "boolean" } }, allowPositionals: true });
const text = readFileSync(positionals[0], "utf8");
const host = await new StaticHost().start();
const browser = await launch();
const page = await browser.newPage();
await page.goto(host.blank);
const core = `${host.address}${readdirSync(SITE).find((name) => name.startsWith("app-"))}/worker/core-tools.js`;

if (values.each) {
  const lines = text.trimEnd().split("\n");
  // The peer is warmed up too.
  await page.evaluate(check, [core, lines]);
  for (const { counts, seconds } of await page.evaluate(check, [core, lines])) console.log(VERDICTS[counts], seconds);
} else {
  const [{ counts, seconds }] = await page.evaluate(check, [core, [text]]);
  console.log(`${counts}\nseconds ${seconds}`);
}
await browser.close();
host.close();
