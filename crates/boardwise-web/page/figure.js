// Showing a scene, moving about its cells, and saving it.

import { all, make, origin, words } from "./dom.js";
import { isDark, say } from "./look.js";

/**
 * @typedef {{symbol: string, meaning: string}} Key
 * @typedef {{text?: string, grids?: string[], legend?: Key[]}} Part
 * @typedef {{title: string, parts: Part[], file: string}} Figure
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PNG_SCALE = 2;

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
 * @param {string} file
 * @returns {Promise<Blob>}
 */
async function toPng(file) {
  const image = new Image();
  const themed = file.replace("@media (prefers-color-scheme: dark)", isDark() ? "@media all" : "@media not all");
  image.src = URL.createObjectURL(new Blob([themed], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/**
 * @param {string} name
 * @param {string} ending
 * @param {string} file
 * @returns {HTMLElement}
 */
function downloadButton(name, ending, file) {
  const kind = ending.toUpperCase();
  const button = make("button", ending, `↓ ${kind}`);
  button.setAttribute("type", "button");
  button.ariaLabel = say(`Download as ${kind}`, `${kind}로 내려받기`);
  button.addEventListener("click", async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(ending === "png" ? await toPng(file) : new Blob([file], { type: "image/svg+xml" }));
    link.download = `${name}.${ending}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
  return button;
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
  const scrolled = slot.querySelector(".grids")?.scrollLeft ?? 0;
  slot.replaceChildren(make("figcaption", "", figure.title), ...figure.parts.map(layOut));
  slot.querySelector(".grids")?.scrollTo(scrolled, 0);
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
  let lastPressed = "";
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
    // The second half of a double click would take back the first, or be refused.
    if (name && (event.detail < 2 || name !== lastPressed)) press(name);
    lastPressed = name ?? "";
  });
  slot.addEventListener("keydown", (event) => {
    const [target, arrow] = [origin(event, ".target"), ARROWS[event.key]];
    if (!target || !(arrow || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (arrow) neighbour(slot, target, arrow)?.focus();
    else press(target.dataset.name ?? "");
  });
}
