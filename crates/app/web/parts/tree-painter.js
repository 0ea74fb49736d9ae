// Painting a laid-out tree on a canvas. Only what is in view is touched, and of nodes that share a
// pixel only one, so the cost follows the canvas and not the tree.

/** @import {Tree} from "../types.js" */
/** @typedef {{x: number, y: number, across: number, down: number}} Camera Screen = world × scale + offset. */

export const NODE_WIDTH = 56;
export const LEVEL = 54;
const NODE_HEIGHT = 24;

/** By kind: choice, dead end, solution, unused, and on the path of the search. */
const COLOURS = ["--accent", "--bad", "--good", "--soft", "--hint"];
const FILLS = ["--same", "--bad-fill", "--good-fill", "--sunken", "--hint-fill"];
const SOLUTION = 2;

/** The nodes of each depth, from left to right. @param {Tree} tree */
export function levelsOf(tree) {
  const depths = new Uint16Array(tree.ids.length);
  /** @type {number[][]} */
  const levels = [];
  for (const [node, parent] of tree.parents.entries()) {
    depths[node] = parent === null ? 0 : depths[parent] + 1;
    levels[depths[node]] ??= [];
    levels[depths[node]].push(node);
  }
  return levels;
}

/** The place in a level of its first node at or beyond `x`. @param {Tree} tree @param {number[]} level @param {number} x */
export function firstFrom(tree, level, x) {
  let [low, high] = [0, level.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tree.xs[level[middle]] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A colour of the theme, resolved for a canvas. @param {HTMLElement} probe @param {string} name */
function themed(probe, name) {
  probe.style.color = `var(${name})`;
  return getComputedStyle(probe).color;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Tree} tree
 * @param {number[][]} levels
 * @param {Camera} camera
 * @param {{chosen: number, folded: Set<number>}} marks Both by the nodes' ids.
 */
export function paint(canvas, tree, levels, camera, marks) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const [colours, fills, [ink, edge]] = [COLOURS, FILLS, ["--ink", "--frame"]].map((names) =>
    names.map((name) => themed(canvas, name)),
  );
  const scale = Math.min(camera.across, camera.down);
  const [w, h] = [Math.max(2, NODE_WIDTH * scale), Math.max(2, NODE_HEIGHT * scale)];
  const screenX = (/** @type {number} */ node) => tree.xs[node] * camera.across + camera.x;
  const worldX = (/** @type {number} */ x) => (x - camera.x) / camera.across;
  pen.scale(devicePixelRatio, devicePixelRatio);

  /** @type {[number, number, number][]} */
  const shown = [];
  pen.beginPath();
  for (const [depth, level] of levels.entries()) {
    const y = depth * LEVEL * camera.down + camera.y;
    if (y < -h || y > height + LEVEL * camera.down) continue;
    // One node beyond each side, for the edges that cross into view.
    for (let place = Math.max(0, firstFrom(tree, level, worldX(-w)) - 1); place < level.length; ) {
      const [node, x] = [level[place], screenX(level[place])];
      const parent = tree.parents[node];
      if (parent !== null) {
        pen.moveTo(screenX(parent), y - LEVEL * camera.down + h / 2);
        pen.lineTo(x, y - h / 2);
      }
      shown.push([node, x, y]);
      if (x > width + w) break;
      place = Math.max(place + 1, Math.min(level.length - 1, firstFrom(tree, level, worldX(x + 2.5))));
    }
  }
  [pen.strokeStyle, pen.lineWidth] = [edge, scale < 0.2 ? 0.4 : 1];
  pen.stroke();

  [pen.font, pen.textAlign, pen.textBaseline] = [`${12 * scale}px system-ui, sans-serif`, "center", "middle"];
  for (const [node, x, y] of shown) {
    const [kind, id] = [tree.kinds[node], tree.ids[node]];
    if (scale < 0.2) {
      const grown = kind === SOLUTION || id === marks.chosen ? 3 : 0;
      pen.fillStyle = id === marks.chosen ? ink : colours[kind];
      pen.fillRect(x - w / 2 - grown, y - h / 2 - grown, w + 2 * grown, h + 2 * grown);
      continue;
    }
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fills[kind], colours[kind], id === marks.chosen ? 3 : 1];
    outline(pen, kind, x, y, w, h);
    if (scale < 0.55) continue;
    pen.fillStyle = ink;
    pen.fillText(tree.labels[node], x, y, w - 4);
    if (marks.folded.has(id)) pen.fillText(`+${(tree.sizes[node] - 1).toLocaleString("en")}`, x, y + h);
  }
}

/**
 * Each kind has a shape of its own: rounded, square, a hexagon, and dashed.
 * @param {CanvasRenderingContext2D} pen @param {number} kind @param {number} x @param {number} y @param {number} w @param {number} h
 */
function outline(pen, kind, x, y, w, h) {
  pen.beginPath();
  pen.setLineDash(kind === 4 ? [4, 2] : []);
  if (kind === SOLUTION) {
    for (const [dx, dy] of [
      [-0.55, 0],
      [-0.4, -0.5],
      [0.4, -0.5],
      [0.55, 0],
      [0.4, 0.5],
      [-0.4, 0.5],
    ])
      pen.lineTo(x + dx * w, y + dy * h);
    pen.closePath();
  } else {
    pen.roundRect(x - w / 2, y - h / 2, w, h, kind === 1 ? 0 : h / 2);
  }
  pen.fill();
  pen.stroke();
}
