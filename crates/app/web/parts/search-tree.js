// The tree of a watched search: it grows with the search, and can be panned, zoomed and folded.

import { box, button, counted, element, fill, iconButton } from "../dom.js";
import { coalesced, download, post } from "../server.js";
import { onThemeChange } from "../theme.js";
import { firstFrom, LEVEL, levelsOf, NODE_WIDTH, paint } from "./tree-painter.js";

/** @import {Frame, Plan, Subject, Tree} from "../types.js" */

/** How far a key pans, and how near the edge a chosen node may be, in pixels. */
const STRIDE = 60;

/** @type {Record<string, [number, number] | undefined>} */
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 2, "=": 2, "-": 1 / 2 };

export class SearchTree extends HTMLElement {
  /** @type {Tree} */
  #tree = { ids: [], parents: [], xs: [], labels: [], kinds: [], sizes: [], most: Number.POSITIVE_INFINITY };
  /** @type {number[][]} */
  #levels = [];
  /** How far the search has come. */
  #reached = { nodes: 0, steps: 0 };
  #leaving = new AbortController();
  #marks = { chosen: -1, folded: /** @type {Set<number>} */ (new Set()) };
  #camera = { x: 0, y: 0, across: 1, down: 1 };
  /** The whole tree is kept in view until the user moves it. */
  #fitted = true;
  #paintDue = false;
  #canvas = element("canvas", {
    tabIndex: 0,
    role: "application",
    "aria-label": "Search tree. Arrow keys choose a node, and with Shift they pan. Enter folds, and + and - zoom.",
  });
  #caption = element("span", { className: "tally grow" });
  #fold = button("Fold", () => this.#toggleFold(), { look: "quiet" });

  /**
   * @param {Subject} subject
   * @param {Plan} plan
   * @param {(labels: string[] | undefined) => void} onChoose Gets the choices that lead to a node.
   */
  constructor(subject, plan, onChoose) {
    super();
    this.subject = subject;
    this.plan = plan;
    this.onChoose = onChoose;
    const save = (/** @type {boolean} */ graphml) => download("tree/export", { ...this.#growth(), graphml });
    const fit = () => {
      this.#fitted = true;
      this.#repaint();
    };
    const tools = [
      iconButton("Zoom out", "minus", () => this.#zoom(1 / 2)),
      iconButton("Zoom in", "plus", () => this.#zoom(2)),
      button("Fit", fit, { look: "quiet" }),
      this.#fold,
      button("SVG", () => save(false), { look: "quiet" }),
      button("GraphML", () => save(true), { look: "quiet" }),
    ];
    fill(this, box("canvas", this.#canvas), box("row", this.#caption, ...tools));
    this.#canvas.onpointerdown = (event) => this.#drag(event);
    this.#canvas.ondblclick = () => this.#toggleFold();
    this.#canvas.onkeydown = (event) => this.#steer(event);
    this.#canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(2 ** (-event.deltaY / 200), event.offsetX, event.offsetY);
    };
    new ResizeObserver(() => this.#repaint()).observe(this.#canvas);
  }

  connectedCallback() {
    this.#leaving = new AbortController();
    onThemeChange(() => this.#repaint(), this.#leaving.signal);
  }

  disconnectedCallback() {
    this.#leaving.abort();
  }

  /** Another plan makes another tree, where the marks would mean other nodes. @param {Plan} plan */
  startAgain(plan) {
    if (JSON.stringify(plan) === JSON.stringify(this.plan)) return;
    this.plan = plan;
    this.#reached = { nodes: 0, steps: 0 };
    this.#marks = { chosen: -1, folded: new Set() };
    this.#fitted = true;
  }

  /** @param {Frame} frame */
  grow({ nodes, steps }) {
    const old = this.#reached;
    if ((nodes === old.nodes && steps === old.steps) || Math.min(nodes, old.nodes) > this.#tree.most) return;
    this.#reached = { nodes, steps };
    this.#load();
  }

  #growth() {
    return { subject: this.subject, plan: this.plan, ...this.#reached, folded: [...this.#marks.folded] };
  }

  #load = coalesced(async () => {
    /** @type {Tree} */
    const tree = await post("tree", this.#growth());
    // The chosen node, or else the root, stays where it is on the screen.
    const anchor = (/** @type {Tree} */ of) => of.xs[Math.max(0, of.ids.indexOf(this.#marks.chosen))] ?? 0;
    this.#camera.x += (anchor(this.#tree) - anchor(tree)) * this.#camera.across;
    [this.#tree, this.#levels] = [tree, levelsOf(tree)];
    if (this.#marks.chosen >= tree.sizes[0]) this.#marks.chosen = -1;
    this.#caption.textContent = `${tree.sizes[0] >= tree.most ? "The first " : ""}${counted(tree.sizes[0], "node")}`;
    this.#repaint();
    await new Promise((resolve) => setTimeout(resolve, tree.ids.length / 200));
  });

  #repaint() {
    if (this.#paintDue) return;
    this.#paintDue = true;
    requestAnimationFrame(() => {
      this.#paintDue = false;
      if (this.#fitted) this.#camera = this.#fit();
      this.#fold.disabled = this.#marks.chosen < 0;
      this.#fold.textContent = this.#marks.folded.has(this.#marks.chosen) ? "Unfold" : "Fold";
      paint(this.#canvas, this.#tree, this.#levels, this.#camera, this.#marks);
    });
  }

  /** A tree is far wider than deep, so the two directions are scaled apart. */
  #fit() {
    const width = Math.max(0, ...this.#levels.map((level) => this.#tree.xs[level[level.length - 1]])) + NODE_WIDTH / 2;
    const across = Math.min(1, (this.#canvas.clientWidth - 24) / width);
    const down = Math.min(1, (this.#canvas.clientHeight - 48) / (Math.max(1, this.#levels.length - 1) * LEVEL));
    return { across, down, x: (this.#canvas.clientWidth - width * across) / 2, y: 24 };
  }

  /** Zooms about a point of the canvas. @param {number} factor @param {number} x @param {number} y */
  #zoom(factor, x = this.#canvas.clientWidth / 2, y = this.#canvas.clientHeight / 2) {
    const [camera, whole] = [this.#camera, this.#fit()];
    const scale = Math.max(
      Math.min(whole.across, whole.down),
      Math.min(2, Math.min(camera.across, camera.down) * factor),
    );
    const [across, down] = [Math.max(scale, whole.across), Math.max(scale, whole.down)];
    this.#camera = {
      across,
      down,
      x: x - ((x - camera.x) * across) / camera.across,
      y: y - ((y - camera.y) * down) / camera.down,
    };
    this.#fitted = false;
    this.#repaint();
  }

  /** A press that moves pans, and one that does not chooses a node. @param {PointerEvent} down */
  #drag(down) {
    const start = { ...this.#camera };
    let moved = false;
    this.#canvas.setPointerCapture(down.pointerId);
    this.#canvas.onpointermove = ({ clientX, clientY }) => {
      moved ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > 4;
      if (!moved) return;
      this.#fitted = false;
      this.#camera = { ...this.#camera, x: start.x + clientX - down.clientX, y: start.y + clientY - down.clientY };
      this.#repaint();
    };
    this.#canvas.onlostpointercapture = () => {
      this.#canvas.onpointermove = null;
      if (!moved) this.#choose(this.#nodeAt(down.offsetX, down.offsetY));
    };
  }

  /** @param {number} x @param {number} y */
  #nodeAt(x, y) {
    const { xs } = this.#tree;
    const level = this.#levels[Math.round((y - this.#camera.y) / this.#camera.down / LEVEL)] ?? [];
    const world = (x - this.#camera.x) / this.#camera.across;
    const place = firstFrom(this.#tree, level, world);
    const [nearest] = level
      .slice(Math.max(0, place - 1), place + 1)
      .sort((a, b) => Math.abs(xs[a] - world) - Math.abs(xs[b] - world));
    return Math.abs(xs[nearest] - world) <= NODE_WIDTH / 2 + 6 / this.#camera.across ? nearest : undefined;
  }

  /** @param {number | undefined} node */
  #choose(node) {
    const labels = [];
    for (let at = node ?? 0; at > 0; at = this.#tree.parents[at] ?? 0) labels.unshift(this.#tree.labels[at]);
    this.#marks.chosen = node === undefined ? -1 : this.#tree.ids[node];
    this.onChoose(node === undefined ? undefined : labels);
    this.#repaint();
  }

  #toggleFold() {
    const { chosen, folded } = this.#marks;
    if (chosen >= 0 && !folded.delete(chosen)) folded.add(chosen);
    return this.#load();
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    if (event.key === "Enter") return this.#toggleFold();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const zoom = ZOOMS[event.key];
    if (zoom) return this.#zoom(zoom);
    const pan = PANS[event.key];
    if (!pan) return;
    event.preventDefault();
    if (event.shiftKey) return this.#pan(pan[0] * STRIDE, pan[1] * STRIDE);
    const { ids, parents } = this.#tree;
    const node = ids.indexOf(this.#marks.chosen);
    const level = this.#levels.find((nodes) => nodes.includes(node)) ?? [];
    const beside = level[level.indexOf(node) + (event.key === "ArrowLeft" ? -1 : 1)];
    const below = parents[node + 1] === node ? node + 1 : node;
    const next = event.key === "ArrowUp" ? parents[node] : event.key === "ArrowDown" ? below : beside;
    const chosen = node < 0 ? 0 : (next ?? node);
    this.#choose(chosen);
    if (!this.#fitted) this.#bringIntoView(chosen);
  }

  /** @param {number} node */
  #bringIntoView(node) {
    const x = this.#tree.xs[node] * this.#camera.across + this.#camera.x;
    const depth = this.#levels.findIndex((nodes) => nodes.includes(node));
    const y = depth * LEVEL * this.#camera.down + this.#camera.y;
    const shift = (/** @type {number} */ at, /** @type {number} */ room) =>
      Math.max(STRIDE, Math.min(room - STRIDE, at)) - at;
    this.#pan(shift(x, this.#canvas.clientWidth), shift(y, this.#canvas.clientHeight));
  }

  /** @param {number} right @param {number} down */
  #pan(right, down) {
    this.#fitted = false;
    this.#camera = { ...this.#camera, x: this.#camera.x + right, y: this.#camera.y + down };
    this.#repaint();
  }
}
customElements.define("search-tree", SearchTree);
