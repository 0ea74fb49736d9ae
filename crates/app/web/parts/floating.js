// A window that floats over the page, moves by its title bar, and closes on Escape. On a phone it
// stands below the view instead, as it would cover it.

import { box, element, iconButton } from "../dom.js";

const WIDTH = 310;
/** Windows open here, so that the button which opens more stays in reach. */
const BELOW_HEADINGS = 132;
let topmost = 10;

export class Floating extends HTMLElement {
  /** Where the keyboard was before, and goes back to. */
  #opener = document.activeElement;

  /** @param {string} title */
  constructor(title) {
    super();
    this.tabIndex = -1;
    this.setAttribute("role", "dialog");
    this.setAttribute("aria-label", title);
    this.bar = box(
      "title-bar",
      element("h2", {}, title),
      iconButton("Close", "close", () => this.close()),
    );
    this.bar.onpointerdown = (event) => this.#drag(event);
    this.addEventListener("focusin", () => {
      this.style.zIndex = String(++topmost);
    });
  }

  /** Shows it in the first free column from the right, and when those run out, staggered. */
  open() {
    const tray = document.getElementById("windows");
    const taken = [...(tray?.children ?? [])].map((other) => Number(other.getAttribute("data-slot")));
    let slot = 0;
    while (taken.includes(slot)) slot += 1;
    const columns = Math.max(1, Math.floor(innerWidth / WIDTH));
    this.dataset.slot = String(slot);
    tray?.append(this);
    document.body.classList.add("with-windows");
    this.moveTo(innerWidth - WIDTH * ((slot % columns) + 1), BELOW_HEADINGS + 36 * (Math.floor(slot / columns) % 8));
    this.focus();
    this.scrollIntoView({ block: "nearest" });
  }

  close() {
    // A button that is disabled while it has the focus leaves it with the body.
    const hadFocus = this.contains(document.activeElement) || document.activeElement === document.body;
    this.remove();
    document.body.classList.toggle("with-windows", openWindows().length > 0);
    if (!hadFocus) return;
    const opener = this.#opener?.isConnected && this.#opener !== document.body ? this.#opener : undefined;
    const heir = topWindow() ?? opener ?? document.querySelector("nav [aria-current]");
    if (heir instanceof HTMLElement) heir.focus();
  }

  /** It stays wholly on the screen. @param {number} left @param {number} top */
  moveTo(left, top) {
    this.style.left = "0";
    this.style.left = `${Math.max(0, Math.min(left, document.documentElement.clientWidth - this.offsetWidth))}px`;
    this.style.top = `${Math.max(0, Math.min(top, innerHeight - this.offsetHeight))}px`;
  }

  /** @param {PointerEvent} down */
  #drag(down) {
    if (down.target instanceof Element && down.target.closest("button")) return;
    const [left, top] = [this.offsetLeft - down.clientX, this.offsetTop - down.clientY];
    this.bar.setPointerCapture(down.pointerId);
    this.bar.onpointermove = (move) => this.moveTo(left + move.clientX, top + move.clientY);
    this.bar.onlostpointercapture = () => {
      this.bar.onpointermove = null;
    };
  }
}

function openWindows() {
  return [...(document.getElementById("windows")?.children ?? [])].filter((one) => one instanceof Floating);
}

function topWindow() {
  const lowestFirst = openWindows().sort((a, b) => Number(a.style.zIndex) - Number(b.style.zIndex));
  return lowestFirst.pop();
}

addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  topWindow()?.close();
});
addEventListener("resize", () => {
  for (const one of openWindows()) one.moveTo(one.offsetLeft, one.offsetTop);
});
