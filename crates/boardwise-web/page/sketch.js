// Drawing a failing input's tree or grid, and how a solution's time grows.

import { make } from "./dom.js";
import { say } from "./look.js";

/**
 * @typedef {{label: string, parent: number | null, column: number, depth: number}} Vertex
 * @typedef {{measured: [number, number][], estimate: number | null, limit: number}} Growth
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Vertex[]} vertices
 * @returns {SVGElement}
 */
function tree(vertices) {
  const STEP = 44;
  const places = vertices.map(({ column, depth }) => [(column + 0.5) * STEP, (depth + 0.5) * STEP]);
  const [width, height] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis])) + STEP / 2);
  const edges = vertices.flatMap(({ parent }, own) => (parent === null ? [] : [shape("polyline", { points: `${places[own]} ${places[parent]}` })]));
  const discs = places.flatMap(([x, y], own) => [shape("circle", { cx: x, cy: y, r: 14 }), shape("text", { x, y: y + 4.5 }, vertices[own].label)]);
  return shape("svg", { width, height, role: "img", "aria-label": say("The input's tree", "입력의 트리") }, ...edges, ...discs);
}

/**
 * The commonest kind of cell is plain, and each of a few others has a hue.
 * @param {string[][]} rows
 * @returns {HTMLElement}
 */
function grid(rows) {
  const cells = rows.flat();
  /** @param {string} kind @returns {number} */
  const count = (kind) => cells.filter((own) => own === kind).length;
  const kinds = [...new Set(cells)].sort((one, other) => count(other) - count(one));
  /** @param {string} text @returns {HTMLElement} */
  const cell = (text) => {
    const own = make("td", "", text);
    own.style.setProperty("--hue", String(75 + 137 * kinds.indexOf(text)));
    own.style.setProperty("--tint", text === kinds[0] || kinds.length > 8 ? "0%" : "35%");
    return own;
  };
  /** @param {number} place @returns {HTMLElement} */
  const heading = (place) => make("th", "", String(place + 1));
  const top = make("tr", "", make("th", ""), ...rows[0].map((_, place) => heading(place)));
  return make("table", "", top, ...rows.map((row, place) => make("tr", "", heading(place), ...row.map(cell))));
}

/**
 * @param {{tree?: Vertex[], grid?: string[][]}} one
 * @returns {HTMLElement}
 */
export function sketch(one) {
  return make("div", "sketch", one.tree ? tree(one.tree) : grid(one.grid ?? []));
}

/**
 * Both axes are logarithmic, so that a power of the size is a straight line.
 * @param {Growth} growth
 * @returns {HTMLElement}
 */
export function plot({ measured, estimate, limit }) {
  const [LEFT, RIGHT, TOP, BOTTOM] = [52, 350, 14, 170];
  const points = measured.slice(-6).map(([share, time]) => [share, Math.max(time, 0.001)]);
  const [least, most] = [Math.min(...points.map(([, time]) => time)) / 1.5, Math.max(limit, estimate ?? 0) * 1.5];
  /** @param {number[]} point @returns {number[]} */
  const at = ([share, time]) => [
    RIGHT - ((RIGHT - LEFT - 12) * Math.log(share)) / Math.log(points[0][0]),
    BOTTOM - ((BOTTOM - TOP) * Math.log(time / least)) / Math.log(most / least),
  ];
  /** @param {number} time @returns {string} */
  const seconds = (time) => {
    const [amount, unit] = time < 300 ? [time, say(" s", "초")] : [time / 60, say(" min", "분")];
    return `${amount < 1e6 ? Number(amount.toPrecision(2)) : amount.toExponential(0)}${unit}`;
  };
  /** @param {string} className @param {number[][]} ends @returns {SVGElement} */
  const line = (className, ends) => shape("polyline", { class: className, points: ends.join(" ") });
  /** @param {string} className @param {number} x @param {number} y @param {string} words @returns {SVGElement} */
  const text = (className, x, y, words) => shape("text", { class: className, x, y }, words);

  const [last, [, limitHeight]] = [points[points.length - 1], at([1, limit])];
  const drawn = [
    line("", [[LEFT, TOP], [LEFT, BOTTOM], [RIGHT, BOTTOM]]),
    line("limit", [[LEFT, limitHeight], [RIGHT, limitHeight]]),
    text("start", LEFT + 6, limitHeight - 5, say(`the limit, ${seconds(limit)}`, `제한 ${seconds(limit)}`)),
    line("measured", points.map(at)),
    ...points.map(at).map(([cx, cy]) => shape("circle", { cx, cy, r: 3 })),
    ...[points[0], last].map((point) => text("end", LEFT - 5, at(point)[1] + 4, seconds(point[1]))),
    ...[points[0], last, [1, 1]].map((point) => text("", at(point)[0], BOTTOM + 14, point[0] < 1 ? `1/${1 / point[0]}` : "1")),
    text("", (LEFT + RIGHT) / 2, BOTTOM + 30, say("share of the largest size", "최대 크기에 대한 비율")),
  ];
  if (estimate) drawn.push(line("estimated", [at(last), at([1, estimate])]), text("end", RIGHT - 14, at([1, estimate])[1], `≈ ${seconds(estimate)}`));
  const label = say("The time, by the size of the input", "입력 크기에 따른 실행 시간");
  return make("div", "sketch", shape("svg", { class: "plot", viewBox: "0 0 360 206", role: "img", "aria-label": label }, ...drawn));
}
