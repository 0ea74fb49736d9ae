// Choosing several cells of a grid with a mouse, a pen or a finger.

/** @import {Grid} from "./grid.js" */

/** A drag takes a cell only this near its centre, so that a diagonal one misses the cells beside it. */
const REACH = 0.46;
/** A quick drag is followed in steps of this many cells. */
const STEP = 0.25;

/** @param {Grid} grid @param {[number, number]} from @param {[number, number]} to */
function cellsCrossed({ size }, from, to) {
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STEP);
  const crossed = [];
  for (let step = 1; step <= steps; step++) {
    const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
    const isInside = x >= 0 && y >= 0 && x < size && y < size;
    const isNear = Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH;
    if (isInside && isNear) crossed.push(Math.floor(y) * size + Math.floor(x));
  }
  return crossed;
}

/** A press chooses a cell and a drag adds more. With Shift or Ctrl they add to the selection, or take from it. @param {Grid} grid */
export function selectByPointer(grid) {
  /** @type {{at: [number, number], isRemoving: boolean} | undefined} */
  let drag;
  const take = (/** @type {number[]} */ cells) => {
    if (grid.isLine && !drag?.isRemoving) {
      for (const cell of cells) grid.trace(cell);
      return;
    }
    const { selection } = grid;
    const next = drag?.isRemoving ? selection.filter((cell) => !cells.includes(cell)) : [...selection, ...cells];
    if (new Set(next).size !== selection.length) grid.select(next);
  };
  grid.addEventListener("pointerdown", (event) => {
    const cell = grid.cells.findIndex((it) => event.target instanceof Node && it.contains(event.target));
    if (cell < 0 || event.button !== 0 || !event.isPrimary) return;
    const isAdding = grid.isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
    drag = { at: grid.pointAt(event), isRemoving: isAdding && grid.selection.includes(cell) };
    grid.setPointerCapture(event.pointerId);
    if (isAdding) take([cell]);
    else grid.select([cell]);
  });
  // The browser would move the focus, and with it the choice, to the cell that was pressed.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
  grid.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const from = drag.at;
    drag.at = grid.pointAt(event);
    take(cellsCrossed(grid, from, drag.at));
  });
  grid.addEventListener("lostpointercapture", (event) => {
    if (!drag || event.target !== grid) return;
    drag = undefined;
    grid.dispatchEvent(new Event("selected"));
  });
}
