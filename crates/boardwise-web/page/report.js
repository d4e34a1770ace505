// Laying out a judge's report.

import { copy, make, makeButton } from "./dom.js";
import { download } from "./download.js";
import { showFigure } from "./figure.js";
import { say } from "./look.js";
import { plot, sketch } from "./sketch.js";

/** @typedef {import("./api.js").Reply} Reply */

/** Lines of the source on each side of the one that is blamed. */
const CONTEXT = 3;

/**
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function block(className, ...children) {
  const pre = make("pre", className, ...children);
  pre.tabIndex = 0;
  return pre;
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 * @param {...HTMLElement} buttons
 * @returns {HTMLElement}
 */
function part(title, content, ...buttons) {
  return make("div", "part", make("h3", "", make("span", "", title), ...buttons), content);
}

/**
 * @param {string} shown
 * @param {string} whole
 * @returns {HTMLElement}
 */
function input(shown, whole) {
  const text = block("input", shown);
  const [copies, saves] = [makeButton(say("Copy", "복사"), "copy"), makeButton(say("Save", "저장"), "save")];
  copies.addEventListener("click", () => copy(copies, whole, text));
  saves.addEventListener("click", () => download("input.txt", new Blob([whole], { type: "text/plain" })));
  return part(say("Input", "입력"), text, copies, saves);
}

/**
 * @param {Reply} page
 * @returns {HTMLElement}
 */
function outputs({ expected, got }) {
  const hasDifference = Boolean(expected?.[1] || got[1]);
  /** @param {string} className @param {string[]} text @returns {HTMLElement} */
  const output = (className, [before, word, after]) =>
    block(className, before, hasDifference ? make("mark", "", word) : "", after || (hasDifference ? "" : say("(nothing)", "(없음)")));
  const right = expected ? [part(say("Expected", "정답"), output("expected", expected))] : [];
  return make("div", "outputs", ...right, part(say("Your output", "내 출력"), output("got", got)));
}

/**
 * @param {string} source
 * @param {number} blamed
 * @returns {HTMLElement}
 */
function listing(source, blamed) {
  const first = Math.max(1, blamed - CONTEXT);
  const lines = source.trimEnd().split("\n").slice(first - 1, blamed + CONTEXT).flatMap((line, place) => {
    const numbered = `${String(first + place).padStart(3)}  ${line}`;
    return [first + place === blamed ? make("mark", "", numbered) : numbered, "\n"];
  });
  return part(say(`Line ${blamed} of your solution`, `내 풀이의 ${blamed}번 줄`), block("listing", ...lines));
}

/**
 * @param {import("./figure.js").Figure} figure
 * @returns {HTMLElement}
 */
function proof(figure) {
  const slot = make("figure", "titled");
  slot.dataset.bare = "";
  showFigure(slot, figure);
  return slot;
}

/**
 * @param {Reply} page
 * @param {string} wholeInput
 * @param {string} source
 * @returns {(HTMLElement | undefined)[]}
 */
function parts(page, wholeInput, source) {
  /** @type {{prose?: string, lines?: string}[]} */
  const remarks = page.remarks;
  return [
    make("h2", "", page.headline),
    page.title && make("p", "hint", page.title),
    page.pattern && make("p", "chosen", page.pattern),
    page.got && input(page.input, wholeInput),
    page.got && outputs(page),
    ...(page.sketches ?? []).map(sketch),
    page.growth && plot(page.growth),
    page.blamed_line && listing(source, page.blamed_line),
    page.checker && part(say("The checker", "체커"), block("", page.checker)),
    page.messages && part(say("Messages", "메시지"), block("messages", page.messages)),
    ...remarks.map(({ prose, lines }) => (prose ? make("p", "", prose) : block("", lines ?? ""))),
    page.proof && proof(page.proof),
  ];
}

/**
 * @param {HTMLElement} slot
 * @param {Reply | undefined} page
 * @param {string} wholeInput
 * @param {string} source The solution as it was judged.
 * @returns {void}
 */
export function showReport(slot, page, wholeInput, source) {
  if (!page) {
    const help = say("Choose a problem, paste your solution, and press Judge (Ctrl+Enter). It runs on this machine.", "문제를 고르고 풀이를 붙여 넣은 뒤 ‘채점하기’(Ctrl+Enter)를 누르세요. 코드는 이 컴퓨터에서 실행됩니다.");
    slot.replaceChildren(make("h2", "", say("No verdict yet", "아직 채점하지 않았습니다")), make("p", "lead", help));
    return;
  }
  const age = make("p", "age", say("This is the earlier verdict.", "이전 채점 결과입니다."));
  const shown = page.error
    ? [make("h2", "", say("It could not be judged", "채점하지 못했습니다")), make("p", "error", page.error.message), make("p", "hint", page.error.detail)]
    : parts(page, wholeInput, source).filter((own) => own instanceof HTMLElement);
  slot.replaceChildren(age, ...shown);
}
