// Paints a variant's rules, and its grid, as SVG. A unit is a cell. No rule's meaning is known here.

/** @import {Paint, Primitive, Rules, Shape} from "../types.js" */

/** Room for the outer half of the frame. */
const RIM = 0.04;
/** How much wider a glow is than its line. */
const HALO = 0.13;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function figure(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.append(child);
  return made;
}

/**
 * The square that a board shows, with the grid and its margins in the middle.
 * @typedef {{left: number, top: number, span: number}} Viewport
 * @param {number} size @param {number[]} margins @returns {Viewport}
 */
export function viewport(size, [above, right, below, left]) {
  const span = size + Math.max(above + below, left + right) + 2 * RIM;
  return { left: (span - size + left - right) / 2, top: (span - size + above - below) / 2, span };
}

/** @param {Paint | null | undefined} paint */
function colour(paint) {
  if (!paint) return "none";
  const [ink, strength] = paint;
  return `color-mix(in srgb, var(--ink-${ink}) ${Math.round(strength * 100)}%, var(--ink-paper))`;
}

/** @param {Primitive} primitive */
function outline(primitive) {
  if ("points" in primitive) {
    return figure("path", { d: `M${primitive.points.join("L")}${primitive.isClosed ? "Z" : ""}` });
  }
  const [x, y] = primitive.centre;
  if ("radius" in primitive) return figure("circle", { cx: x, cy: y, r: primitive.radius });
  // Browsers round or enlarge a font of under a pixel, so a usual one is scaled down.
  return figure("text", { transform: `translate(${x} ${y}) scale(${primitive.size / 20})`, y: 7 }, primitive.text);
}

/** @param {Primitive} primitive */
function painted(primitive) {
  const made = outline(primitive);
  const { stroke, fill } = primitive;
  made.style.fill = colour(fill);
  if (stroke) {
    made.style.stroke = colour(stroke.paint);
    made.setAttribute("stroke-width", String(stroke.width));
    if (stroke.dash) made.setAttribute("stroke-dasharray", String(stroke.dash));
  }
  return made;
}

/** @param {Shape} shape @param {boolean} hasBoxes */
function gridLines({ size, boxRows, boxColumns }, hasBoxes) {
  const every = (/** @type {number} */ rows, /** @type {number} */ columns) => {
    let path = "";
    for (let y = rows; y < size; y += rows) path += `M0 ${y}H${size}`;
    for (let x = columns; x < size; x += columns) path += `M${x} 0V${size}`;
    return path;
  };
  return [
    figure("path", { class: "thin", d: every(1, 1) }),
    figure("path", { class: "bold", d: `M0 0H${size}V${size}H0Z${hasBoxes ? every(boxRows, boxColumns) : ""}` }),
  ];
}

/** A glow round the marks of some rules. One for the whole grid gets none. @param {Rules} rules @param {number[]} chosen @param {string} className */
export function halos({ under, over, owners, touching }, chosen, className) {
  const local = chosen.filter((rule) => touching.some((rules) => rules.includes(rule)));
  const own = local.length > 0 ? [...under, ...over].filter((_, index) => local.includes(owners[index])) : [];
  return own.map((primitive) => {
    const made = outline("text" in primitive ? { ...primitive, radius: primitive.size / 2 } : primitive);
    made.setAttribute("class", className);
    made.setAttribute("stroke-width", String((primitive.stroke?.width ?? 0) + HALO));
    return made;
  });
}

/** An empty picture in the board's coordinates. @param {string} className @param {Viewport} view */
export function layer(className, { left, top, span }) {
  return figure("svg", { class: className, viewBox: `${-left} ${-top} ${span} ${span}`, "aria-hidden": "true" });
}

/** @param {Shape} shape @param {Rules | null | undefined} rules @param {Viewport} view */
export function paintRules(shape, rules, view) {
  const picture = layer("rules", view);
  const parts = [
    figure("rect", { class: "paper", width: shape.size, height: shape.size }),
    figure("g", { class: "halos" }),
    ...(rules?.under ?? []).map(painted),
    ...gridLines(shape, rules?.hasBoxes ?? true),
    ...(rules?.over ?? []).map(painted),
  ];
  for (const part of parts) picture.append(part);
  return picture;
}
