// Showing a scene, and moving about its cells.

import { all, make, origin, words } from "./dom.js";
import { downloadButton } from "./download.js";
import { say } from "./look.js";
import { keepInView } from "./scroll.js";

/**
 * @typedef {{symbol: string, meaning: string}} Key
 * @typedef {{text?: string, grids?: string[], legend?: Key[]}} Part
 * @typedef {{title: string, parts: Part[], file: string}} Figure
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} markup From the library, which escapes all text.
 * @returns {HTMLElement}
 */
function picture(markup) {
  const svg = document.importNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement, true);
  const [width, height] = ["width", "height"].map((side) => Number(svg.getAttribute(side)));
  svg.style.setProperty("--width", `${width}px`);
  svg.style.setProperty("--ratio", String(width / height));
  return svg;
}

/**
 * @param {Part} part
 * @returns {HTMLElement}
 */
function layOut({ text, grids, legend }) {
  if (grids) return make("div", "grids", ...grids.map(picture));
  if (legend) return make("ul", "legend", ...legend.map((key) => make("li", "", picture(key.symbol), key.meaning)));
  return make("p", "", text ?? "");
}

/**
 * @param {HTMLElement} slot
 * @param {Figure | undefined} figure
 * @returns {void}
 */
export function showFigure(slot, figure) {
  slot.hidden = !figure;
  if (!figure) return;
  const hadFocus = document.activeElement?.matches(".target") && slot.contains(document.activeElement);
  const redraw = () => slot.replaceChildren(make("figcaption", "", figure.title), ...figure.parts.map(layOut));
  keepInView(slot, redraw);
  if (!("bare" in slot.dataset)) {
    const name = `boardwise-${slot.closest("form")?.id}-${slot.dataset.figure}`;
    slot.append(make("div", "downloads", ...["svg", "png"].map((ending) => downloadButton(name, ending, figure.file))));
  }
  // A board is one stop for the Tab key, and the arrow keys move within it.
  const targets = all(slot, ".target");
  const current = targets.find((target) => target.dataset.name === slot.dataset.current) ?? targets[0];
  for (const target of targets) {
    target.tabIndex = target === current ? 0 : -1;
    target.role = slot.dataset.sends ? "button" : "img";
  }
  if (hadFocus) current?.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} slot
 * @param {HTMLElement} from
 * @param {[number, number]} direction
 * @returns {HTMLElement | undefined}
 */
function neighbour(slot, from, [right, down]) {
  const candidates = all(slot, ".target").map((target) => {
    const [x, y] = ["x", "y"].map((axis) => Number(target.getAttribute(axis)) - Number(from.getAttribute(axis)));
    return { target, ahead: x * right + y * down, aside: Math.abs(x * down + y * right) };
  });
  return candidates.filter(({ ahead }) => ahead > 0).sort((a, b) => a.aside - b.aside || a.ahead - b.ahead)[0]?.target;
}

/**
 * @param {HTMLElement} slot
 * @param {HTMLElement | null} pointed
 * @returns {void}
 */
function light(slot, pointed) {
  const lights = words(pointed?.dataset.lights);
  for (const target of all(slot, ".target")) {
    target.classList.toggle("pointed", target === pointed);
    target.classList.toggle("lit", lights.includes(target.dataset.name ?? ""));
  }
  const line = slot.nextElementSibling;
  if (line instanceof HTMLElement && "pointed" in line.dataset) {
    line.textContent = pointed?.ariaLabel ?? say(line.dataset.en ?? "", line.dataset.ko ?? "");
  }
}

/**
 * @param {HTMLElement} slot
 * @param {(name: string) => void} press
 * @returns {void}
 */
export function watchFigure(slot, press) {
  slot.addEventListener("pointerover", (event) => light(slot, origin(event, ".target")));
  slot.addEventListener("focusout", () => light(slot, null));
  slot.addEventListener("mouseleave", () => light(slot, null));
  slot.addEventListener("focusin", (event) => {
    const focused = origin(event, ".target");
    if (!focused) return;
    slot.dataset.current = focused.dataset.name;
    for (const target of all(slot, ".target")) target.tabIndex = target === focused ? 0 : -1;
    light(slot, focused);
  });
  slot.addEventListener("click", (event) => {
    const name = origin(event, ".target")?.dataset.name;
    // The second half of a double click would take back the first, or hit a board that has shifted.
    if (name && event.detail < 2) press(name);
  });
  slot.addEventListener("keydown", (event) => {
    const [target, arrow] = [origin(event, ".target"), ARROWS[event.key]];
    // With a modifier, the key is the browser's: Alt+Left is Back.
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!target || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (arrow) neighbour(slot, target, arrow)?.focus();
    else press(target.dataset.name ?? "");
  });
}
