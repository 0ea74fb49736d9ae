// Building the page. Text only ever enters it as text nodes.

/** @typedef {Node | string | null | false | undefined} Child */

const GLYPHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  erase: "M9 5h11v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  bulb: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  check: "m4 13 5 5L20 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  next: "M6 5v14l9-7zM19 5v14",
  back: "M18 5v14l-9-7zM5 5v14",
  into: "M12 3v11M7 10l5 5 5-5M12 20.500v.1",
  over: "M3 14a9 9 0 0 1 17-3M21 5v6h-6M12 18v.1",
  out: "M12 15V4M7 8l5-5 5 5M12 20.500v.1",
  stop: "M6 6h12v12H6z",
  breakpoint: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 12v.1",
  again: "M4 4v6h6M4 10a8.500 8.500 0 1 1 .5 5",
  close: "m6 6 12 12M18 6 6 18",
  tree: "M12 4v6M5 20v-6l7-4 7 4v6M12 10v10",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  indent: "M4 5h16M12 12h8M4 19h16M4 9l4 3-4 3",
  outdent: "M4 5h16M12 12h8M4 19h16M8 9l-4 3 4 3",
  fold: "m7 4 5 5 5-5M7 20l5-5 5 5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  moon: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10z",
  queen: "M3 8l4 4 1.500-7L12 11l3.500-6 1.500 7 4-4-2.500 10h-13zM5.500 19.200h13V21h-13z",
};

/** @typedef {keyof typeof GLYPHS} Glyph */

const MOST_PLAIN_TOASTS = 3;

/**
 * An element. Properties whose names have a hyphen, and `role`, are set as attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & Record<`${string}-${string}`, string>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") made.setAttribute(name, String(value));
    else Object.assign(made, { [name]: value });
  }
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} className @param {Child[]} children */
export function box(className, ...children) {
  return element("div", { className }, ...children);
}

/** @param {Glyph} name */
export function glyph(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  if (name !== "queen") svg.classList.add("glyph");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", GLYPHS[name]);
  return svg;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{icon?: Glyph, look?: string}} options
 */
export function button(label, onclick, { icon, look = "" } = {}) {
  return element("button", { type: "button", className: look, onclick }, icon && glyph(icon), label);
}

/** @param {string} label @param {Glyph} icon @param {() => unknown} onclick */
export function iconButton(label, icon, onclick) {
  const made = element("button", { type: "button", className: "quiet icon", onclick });
  relabel(made, label, icon);
  return made;
}

/** @param {HTMLElement} target @param {string} label @param {Glyph} icon */
export function relabel(target, label, icon) {
  if (target.title === label) return;
  target.title = label;
  target.setAttribute("aria-label", label);
  fill(target, glyph(icon));
}

/** @param {string} label @param {[string, string][]} choices @param {() => unknown} onchange */
export function menu(label, choices, onchange) {
  const options = choices.map(([value, text]) => element("option", { value }, text));
  return element("select", { "aria-label": label, onchange }, ...options);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return element("label", {}, label, control);
}

/** @param {string} tone @param {string} heading @param {Child[]} children */
export function notice(tone, heading, ...children) {
  const lines = children.map((child) => (typeof child === "string" && child ? element("p", {}, child) : child));
  return box(`notice ${tone}`, element("strong", {}, heading), ...lines);
}

/** A modal dialog, which removes itself when closed. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const heading = box(
    "row",
    element("h2", { className: "grow" }, title),
    iconButton("Close", "close", () => made.close()),
  );
  const onclose = () => {
    made.remove();
    raiseToasts();
  };
  const made = element("dialog", { "aria-label": title, onclose }, box("stack", heading, ...children));
  document.body.append(made);
  made.showModal();
  raiseToasts();
  return made;
}

const tray = /** @type {HTMLElement} */ (document.getElementById("toasts"));

/** A modal dialog covers and disables all that is outside it, so the toasts go inside the top one. */
function raiseToasts() {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(tray);
}

/**
 * For a button that goes away when clicked: the second click of a double click would hit whatever
 * takes its place.
 * @param {() => unknown} act
 */
export function firstClickOnly(act) {
  return (/** @type {MouseEvent | undefined} */ event = undefined) => (event?.detail ?? 0) > 1 || act();
}

/** @param {string} message @param {{label: string, act: () => unknown}} [offer] */
export function toast(message, offer) {
  const accept = async () => {
    // An offer that fails can be taken up again.
    await offer?.act();
    made.remove();
  };
  const made = box("toast", message, offer && button(offer.label, firstClickOnly(accept)));
  // Two offers with the same words are about different things, and neither gives way.
  const plain = [...tray.children].filter((old) => !old.querySelector("button"));
  for (const old of plain) if (old.textContent === message || old === plain.at(-MOST_PLAIN_TOASTS)) old.remove();
  tray.append(made);
  tray.scrollTop = tray.scrollHeight;
  setTimeout(() => made.remove(), offer ? 15000 : 5000);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
