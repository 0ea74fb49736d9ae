// How quickly the page answers under load. See docs/performance.md.

import { backtrail, cell, launch, openApp, openSolver, PUZZLES, press } from "../tests/page/harness.js";

const cleanUps = [];
const browser = await launch();
const app = await openApp({ after: (cleanUp) => cleanUps.push(cleanUp) }, browser);
const page = await app.tab(`#/puzzle/${PUZZLES[0]}`);

function report(what, times) {
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(0);
  console.log(`${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms of ${times.length}`);
}

/** From a key going down to the frame after its digit is in the page and in the library. */
async function moves() {
  await cell(page, PUZZLES[0].indexOf(".")).focus();
  return page.evaluate(async () => {
    const [target, times] = [document.activeElement, []];
    for (let move = 0; move < 60; move += 1) {
      const [key, start] = [String(1 + (move % 2)), performance.now()];
      const shown = new Promise((resolve) =>
        new MutationObserver(resolve).observe(target, { childList: true, characterData: true, subtree: true }),
      );
      target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await shown;
      while (Object.keys(localStorage).some((name) => name.startsWith("unsaved"))) await new Promise(setTimeout);
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
    return times;
  });
}

report("a move", await moves());
for (let window = 0; window < 4; window += 1) await openSolver(page, "monte-carlo", "full");
report("a move beside four Monte Carlo windows", await moves());
for (let window = 0; window < 4; window += 1) await page.keyboard.press("Escape");

await page.getByRole("link", { name: "Queens" }).click();
await page.getByLabel("Board size").selectOption("20");
await openSolver(page, "iterative", "full");
await press(page, "Search tree");
await page.getByText("The first 100,000 nodes").waitFor();
const frames = await page.locator("canvas").evaluate(async (canvas) => {
  const [times, { x, y }] = [[], canvas.getBoundingClientRect()];
  for (let frame = 0; frame < 120; frame += 1) {
    const start = performance.now();
    canvas.dispatchEvent(
      new WheelEvent("wheel", { deltaY: frame < 60 ? -45 : 45, clientX: x + 280, clientY: y + 250 }),
    );
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
});
report("a frame while zooming 100,000 nodes", frames);

/** A puzzle in the making: a generated one without every fourth of its clues and givens. */
function unfinished(variant, seed) {
  const whole = backtrail(["sudoku", "generate", "--variant", variant, "--level", "medium", "--seed", String(seed)]);
  let clues = 0;
  const thinned = (clue) => (++clues % 4 === 0 ? "" : clue);
  const text = whole.replace(/\.(Cage|Thermo|WhiteDot|BlackDot)~[^.]+|~R\dC\d_\d/g, thinned);
  // A Kropki that lacks some dots has no solution while all of them must be given.
  return { text: text.replace(".StrictKropki", ""), solution: backtrail(["sudoku", "solve", whole]) };
}

/** From a key that writes or erases a given to the frame that has the last true candidate. */
function edits({ text, solution }) {
  return page.locator("create-view").evaluate(
    async (view, { text, solution }) => {
      const { analysis, draft, pen } = view;
      const frame = () => new Promise(requestAnimationFrame);
      const candidates = async () => {
        do await frame();
        while (!(analysis.isFresh && analysis.findings?.hasAllCandidates));
      };
      await (await import(new URL("parts/draft-sharing.js", document.querySelector("script[type=module]").src))).paste(
        draft,
        text,
      );
      await candidates();
      const times = [];
      for (const blank of [...draft.givens.keys()].filter((cell) => !draft.givens[cell] && cell % 16 === 0)) {
        pen.board.select([blank]);
        for (const key of [solution[blank], "Delete"]) {
          const start = performance.now();
          document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
          await candidates();
          times.push(performance.now() - start);
        }
      }
      return times;
    },
    { text, solution },
  );
}

await page.keyboard.press("Escape");
await page.getByRole("link", { name: "Create" }).click();
const allEdits = [];
for (const variant of ["killer", "thermo", "kropki", "jigsaw", "diagonal", "anti-knight"]) {
  const times = [];
  for (const seed of [1, 2, 3]) times.push(...(await edits(unfinished(variant, seed))));
  report(`an edit to its last true candidate, ${variant}`, times);
  allEdits.push(...times);
}
report("an edit to its last true candidate", allEdits);

for (const cleanUp of cleanUps) await cleanUp();
await browser.close();
