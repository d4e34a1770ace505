// Pictures and formulas that are wider than the screen: they say so, and keep their latest change in view.

import { all } from "./dom.js";

/** The share of the width at each side in which the latest change counts as out of view. */
const MARGIN = 0.25;

/**
 * @param {HTMLElement} strip
 * @returns {void}
 */
export function cue(strip) {
  const beyond = strip.scrollWidth - strip.clientWidth;
  strip.classList.toggle("more-left", strip.scrollLeft > 1);
  strip.classList.toggle("more-right", strip.scrollLeft < beyond - 1);
}

/**
 * @param {HTMLElement} strip
 * @returns {void}
 */
function follow(strip) {
  const latest = strip.querySelector(".latest");
  if (!latest) return;
  const { left, width } = strip.getBoundingClientRect();
  const place = latest.getBoundingClientRect().left - left;
  if (place < MARGIN * width || place > (1 - MARGIN) * width) strip.scrollLeft += place - width / 2;
}

/**
 * @param {HTMLElement} slot
 * @param {() => void} redraw
 * @returns {void}
 */
export function keepInView(slot, redraw) {
  const before = all(slot, ".grids").map((strip) => strip.scrollLeft);
  // A window on a long board shifts under its piece, so the names of the cells count too.
  const latest = () => all(slot, ".latest, .label").map((part) => part.outerHTML).join();
  const earlier = latest();
  redraw();
  const hasMoved = latest() !== earlier;
  all(slot, ".grids").forEach((strip, place) => {
    strip.scrollLeft = before[place] ?? 0;
    if (hasMoved) follow(strip);
    cue(strip);
  });
}

/**
 * Keeps a control where it is on the screen, while what stands above it changes in size.
 * @param {Element | null} control
 * @param {() => void} redraw
 * @returns {void}
 */
export function holdStill(control, redraw) {
  const before = control?.getBoundingClientRect();
  redraw();
  const isInView = before && before.bottom > 0 && before.top < innerHeight;
  if (isInView && control?.checkVisibility()) scrollBy(0, control.getBoundingClientRect().top - before.top);
}

const cueAll = () => all(document, ".grids, .formula").forEach(cue);
addEventListener("resize", cueAll);
// The scrolling of an element does not bubble, so it is caught on the way down.
addEventListener("scroll", cueAll, { capture: true, passive: true });
