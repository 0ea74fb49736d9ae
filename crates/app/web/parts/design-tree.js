// A tree that the server has laid out: of an outline's steps, or of a run's calls. Only what is in sight is drawn.

import { fill } from "../dom.js";

/**
 * Its parent, its line or 0, its label, its look, whether its children are hidden, and its centre and size.
 * @typedef {[number | null, number, string, string, boolean, number[]]} Node
 */

/** `tests` are the nodes that test loops. @typedef {{nodes: Node[], tests: number[], width: number, height: number}} Diagram */

/**
 * @typedef {object} Listener
 * @property {(line: number) => unknown} chose
 * @property {(line: number) => unknown} fold
 * @property {() => unknown} open The chosen node was double-clicked.
 * @property {(work: () => unknown) => unknown} inTurn Runs `work` once the tree is up to date.
 * @property {(place: string, to: number, toTest: boolean) => unknown} [drop] Without it no node is dragged.
 */

/** @type {Diagram} */
export const NO_DIAGRAM = { nodes: [], tests: [], width: 0, height: 0 };

const MARGIN = 20;
const LINE_HEIGHT = 15;
const SMALLEST = 0.12;
const LARGEST = 2;

/** A tree shrinks to fit only for as long as it can be read. */
const LEGIBLE = 0.7;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Element | string)[]} children */
function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export class DesignTree extends HTMLElement {
  #diagram = NO_DIAGRAM;
  /** By node. @type {number[][]} */
  #children = [];
  /** By node. @type {number[]} */
  #depths = [];
  /** @type {Set<number>} */
  #todos = new Set();
  #listener;
  #label;
  /** The line that a run is at, or 0. */
  #lit = 0;
  #litNode = -1;
  /** By line. @type {Map<number, string>} */
  #badges = new Map();
  /** Keeps the ids of two trees apart. */
  #prefix = `node-${crypto.randomUUID()}-`;
  #picture = drawn("svg", { role: "none" });
  #chosen = 0;
  /** The chosen step is out of sight, somewhere under the chosen node. */
  #isChoiceHidden = false;
  #scale = 1;
  #isZoomed = false;
  /** @type {{node: number, x: number, y: number, drop?: {node: number, place: string}} | undefined} */
  #drag;
  #resizing = new ResizeObserver(() => {
    this.#size();
    this.#reveal(this.#litNode < 0 ? this.#chosen : this.#litNode);
  });

  /** @param {string} label @param {Listener} listener */
  constructor(label, listener) {
    super();
    this.#label = label;
    this.#listener = listener;
    this.addEventListener("scroll", () => this.#paint());
    this.addEventListener("keydown", (event) => this.#key(event));
    this.addEventListener("pointerdown", (event) => this.#press(event));
    this.addEventListener("pointermove", (event) => this.#move(event));
    this.addEventListener("pointerup", (event) => this.#release(event));
    this.addEventListener("pointercancel", (event) => this.#release(event));
    // A press repaints its node, after which the browser sends no click.
    this.addEventListener("mouseup", (event) => {
      const isOnNode = this.#nodeAt(event) >= 0 && !this.#under(event)?.closest(".fold");
      if (event.detail === 2 && event.button === 0 && isOnNode) listener.open();
    });
    this.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    });
  }

  connectedCallback() {
    Object.assign(this, { tabIndex: 0, role: "tree", ariaLabel: this.#label });
    fill(this, this.#picture);
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  /** @param {Diagram} diagram @param {Set<number>} todos Their lines. @param {number} line Of the step to choose. */
  show(diagram, todos, line) {
    const wasOnTest = this.isOnTest && this.line === line;
    this.#diagram = diagram;
    this.#todos = todos;
    this.#children = [];
    this.#depths = [];
    for (const [node, [parent]] of diagram.nodes.entries()) {
      this.#children.push([]);
      this.#depths.push(parent === null ? 0 : this.#depths[parent] + 1);
      if (parent !== null) this.#children[parent].push(node);
    }
    this.#litNode = this.#lit > 0 ? this.#nodeOf(this.#lit) : -1;
    this.#size();
    this.choose(line, wasOnTest);
  }

  /**
   * Lights the node of a step, or the one that hides it, and puts a few words beside others.
   * @param {number} line @param {Map<number, string>} badges By line. @param {boolean} follows Whether to scroll there.
   */
  light(line, badges, follows) {
    this.#lit = line;
    this.#litNode = line > 0 ? this.#nodeOf(line) : -1;
    this.#badges = badges;
    if (follows && line > 0) this.#reveal(this.#litNode);
    else this.#paint();
  }

  /** Chooses the node of a step, or the one that hides it. @param {number} line @param {boolean} [prefersTest] */
  choose(line, prefersTest = false) {
    const { nodes } = this.#diagram;
    const node = this.#nodeOf(line);
    this.#chosen = prefersTest && nodes[node + 1]?.[1] === line ? node + 1 : node;
    this.#isChoiceHidden = this.line < line;
    this.#reveal();
  }

  /** The first node of a line, or the nearest before it. @param {number} line */
  #nodeOf(line) {
    const { nodes } = this.#diagram;
    return nodes.reduce((best, [, own], node) => (own <= line && own > nodes[best][1] ? node : best), 0);
  }

  /** That of the chosen node; 0 for a made-up root. */
  get line() {
    return this.#diagram.nodes[this.#chosen]?.[1] ?? 0;
  }

  get isOnTest() {
    return this.#diagram.tests.includes(this.#chosen);
  }

  /** Whether a line's node is drawn without its children. @param {number} line */
  isClosed(line) {
    return this.#diagram.nodes.some(([, own, , , isClosed]) => own === line && isClosed);
  }

  /** @param {number} factor */
  zoom(factor) {
    const [old, across, down] = [this.#scale, this.clientWidth / 2, this.clientHeight / 2];
    const [x, y] = [this.scrollLeft + across, this.scrollTop + down];
    [this.#isZoomed, this.#scale] = [true, Math.min(LARGEST, Math.max(SMALLEST, old * factor))];
    this.#size();
    this.scrollTo((x * this.#scale) / old - across, (y * this.#scale) / old - down);
  }

  /** Shows the whole tree, or goes back to a size that can be read. */
  fit() {
    const isFitted = this.#isZoomed && this.#scale === this.#fitting();
    [this.#isZoomed, this.#scale] = [!isFitted, this.#fitting()];
    this.#size();
    this.#reveal();
  }

  #fitting() {
    const { width, height } = this.#diagram;
    const scales = [(this.offsetWidth - 2) / (width + 2 * MARGIN), (this.offsetHeight - 2) / (height + 2 * MARGIN)];
    return Math.max(SMALLEST, Math.min(1.15, ...scales));
  }

  #size() {
    if (!this.#isZoomed) this.#scale = Math.max(LEGIBLE, this.#fitting());
    const [width, height] = [this.#diagram.width + 2 * MARGIN, this.#diagram.height + 2 * MARGIN];
    this.#picture.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
    this.#picture.setAttribute("width", String(width * this.#scale));
    this.#picture.setAttribute("height", String(height * this.#scale));
    this.#paint();
  }

  #reveal(node = this.#chosen) {
    const frame = this.#diagram.nodes[node]?.[5] ?? [0, 0, 0, 0];
    const [x, y, width, height] = frame.map((length, index) => (length + (index < 2 ? MARGIN : 0)) * this.#scale);
    const [left, top] = [x - this.clientWidth / 2, y - this.clientHeight / 2];
    if (Math.abs(left - this.scrollLeft) > (this.clientWidth - width) / 2) this.scrollLeft = left;
    if (Math.abs(top - this.scrollTop) > (this.clientHeight - height) / 2) this.scrollTop = top;
    this.#paint();
  }

  #paint() {
    const { nodes } = this.#diagram;
    const [left, right] = [-0.5, 1.5].map((share) => (this.scrollLeft + share * this.clientWidth) / this.#scale);
    const [top, bottom] = [-0.5, 1.5].map((share) => (this.scrollTop + share * this.clientHeight) / this.#scale);
    /** @type {Element[]} */
    const inSight = [];
    let edges = "";
    for (const [node, [, , , , , [x, y, width, height]]] of nodes.entries()) {
      const isAcross = x + width > left && x - width < right;
      if (node === this.#chosen || (isAcross && y + height > top && y - height < bottom)) {
        inSight.push(this.#node(node));
      }
      if (isAcross && node > 0) edges += `M${x} ${y - height / 2}v-15`;
      const below = this.#children[node];
      if (below.length === 0) continue;
      const [first, last] = [nodes[below[0]][5], nodes[below[below.length - 1]][5]];
      const bar = first[1] - first[3] / 2 - 15;
      if (last[0] > left && first[0] < right) edges += `M${x} ${y + height / 2}V${bar}M${first[0]} ${bar}H${last[0]}`;
    }
    this.#picture.replaceChildren(drawn("path", { class: "edges", d: edges }), ...inSight);
    if (nodes.length > 0) this.setAttribute("aria-activedescendant", this.#prefix + this.#chosen);
    else this.removeAttribute("aria-activedescendant");
  }

  /** @param {number} node */
  #node(node) {
    const [, line, label, look, isClosed, [x, y, width, height]] = this.#diagram.nodes[node];
    const [across, down, lines] = [width / 2, height / 2, label.split("\n")];
    const shape =
      look === "condition"
        ? drawn("path", { d: `M${-across} 0L0 ${-down}L${across} 0L0 ${down}Z` })
        : drawn("rect", { x: -across, y: -down, width, height, rx: look === "loop" ? 9 : 0 });
    const firstLine = 4 - ((lines.length - 1) * LINE_HEIGHT) / 2;
    const texts = lines.map((text, row) =>
      drawn("text", { y: firstLine + row * LINE_HEIGHT }, row > 0 ? ` ${text}` : text),
    );
    // The test of a `while` shares its line with the loop.
    const isFirstOfLine = this.#diagram.nodes[node - 1]?.[1] !== line;
    const isTodo = isFirstOfLine && this.#todos.has(line);
    const badge = isFirstOfLine ? this.#badges.get(line) : undefined;
    const holds = node === this.#chosen && this.#isChoiceHidden;
    const place = this.#drag?.drop?.node === node ? this.#drag.drop.place : "";
    const attributes = {
      id: this.#prefix + node,
      class: [look, isClosed && "closed", place, holds && "holds", node === this.#litNode && "lit"]
        .filter(Boolean)
        .join(" "),
      transform: `translate(${x} ${y})`,
      role: "treeitem",
      "aria-label": `${lines.join(" ")}${badge ? `, ${badge}` : ""}${isTodo ? ", to do" : ""}`,
      "aria-current": String(node === this.#litNode),
      "aria-level": this.#depths[node] + 1,
      "aria-selected": String(node === this.#chosen),
    };
    const made = drawn("g", attributes, shape, ...texts);
    if (badge) made.append(drawn("text", { class: "count", x: 5, y: -down - 3 }, ` ${badge}`));
    if (isTodo)
      made.append(drawn("circle", { class: "pending", cx: look === "condition" ? 0 : across, cy: -down, r: 4 }));
    if (place === "before" || place === "after") {
      made.append(
        drawn("path", { class: "gap", d: `M${place === "before" ? -across - 4 : across + 4} ${-down}v${height}` }),
      );
    }
    if (isClosed || this.#children[node].length > 0) {
      made.setAttribute("aria-expanded", String(!isClosed));
      const sign = drawn("path", { d: isClosed ? "M-3 0h6M0 -3v6" : "M-3 0h6" });
      made.append(
        drawn("g", { class: "fold", transform: `translate(0 ${down + 6})` }, drawn("circle", { r: 6 }), sign),
      );
    }
    return made;
  }

  /** @param {MouseEvent} event */
  #under(event) {
    return document.elementFromPoint(event.clientX, event.clientY);
  }

  /** @param {MouseEvent} event */
  #nodeAt(event) {
    return Number(this.#under(event)?.closest("[role=treeitem]")?.id.slice(this.#prefix.length) ?? -1);
  }

  /** @param {number} node */
  #pick(node) {
    this.#chosen = node;
    this.#isChoiceHidden = false;
    this.#paint();
    this.#listener.chose(this.#diagram.nodes[node][1]);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // The lines of a stale tree are no longer those of the outline.
    const under = this.classList.contains("stale") ? null : this.#under(event);
    const node = under ? this.#nodeAt(event) : -1;
    const isOnScrollbar =
      event.target === this && (event.offsetX > this.clientWidth || event.offsetY > this.clientHeight);
    if (event.button !== 0 || isOnScrollbar) return;
    if (node >= 0) this.#pick(node);
    this.focus({ preventScroll: true });
    this.setPointerCapture(event.pointerId);
    if (under?.closest(".fold")) this.#listener.fold(this.#diagram.nodes[node][1]);
    // A finger scrolls.
    else if (event.pointerType !== "touch")
      this.#drag = { node: this.#listener.drop ? node : -1, x: event.clientX, y: event.clientY };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const drag = this.#drag;
    if (!drag) return;
    if (drag.node < 0) {
      this.scrollBy(drag.x - event.clientX, drag.y - event.clientY);
      [drag.x, drag.y] = [event.clientX, event.clientY];
      return;
    }
    const node = this.#nodeAt(event);
    const target =
      node === drag.node ? undefined : this.querySelector(`#${this.#prefix}${node}`)?.getBoundingClientRect();
    const share = target ? (event.clientX - target.left) / target.width : 0;
    drag.drop = target && { node, place: share < 0.25 ? "before" : share > 0.75 ? "after" : "into" };
    this.#paint();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const drop = this.#drag?.drop;
    this.#drag = undefined;
    if (!drop) return;
    this.#paint();
    const line = this.#diagram.nodes[drop.node]?.[1];
    if (line === undefined || event.type !== "pointerup") return;
    this.#listener.drop?.(drop.place, line, this.#diagram.tests.includes(drop.node));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !/^(Arrow|Home)/.test(event.key)) return;
    event.preventDefault();
    this.#listener.inTurn(() => this.#diagram.nodes.length > 0 && this.#walk(event.key));
  }

  /** @param {string} key */
  #walk(key) {
    const [chosen, depths] = [this.#chosen, this.#depths];
    /** @type {Record<string, number | null | undefined>} */
    const moves = {
      ArrowUp: this.#diagram.nodes[chosen][0],
      ArrowDown: this.#children[chosen][0],
      ArrowLeft: chosen > 0 ? depths.lastIndexOf(depths[chosen], chosen - 1) : -1,
      ArrowRight: depths.indexOf(depths[chosen], chosen + 1),
      Home: 0,
    };
    const node = moves[key] ?? -1;
    if (node < 0) return;
    this.#pick(node);
    this.#reveal();
  }
}
customElements.define("design-tree", DesignTree);
