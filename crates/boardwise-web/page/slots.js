// Filling a view's data-* slots from a reply.

import { addressOf, named } from "./address.js";
import { all, make, makeButton, words } from "./dom.js";
import { showFigure } from "./figure.js";
import { say } from "./look.js";
import { cue } from "./scroll.js";

/**
 * @typedef {import("./api.js").Fault} Fault
 * @typedef {import("./api.js").Reply} Reply
 * @typedef {{when: string, value: string, is_current: boolean}} Case
 */

/**
 * An error stands by its field, or else by the result.
 * @param {HTMLFormElement} form
 * @param {Fault | undefined} error
 * @returns {void}
 */
export function showError(form, error) {
  const slots = all(form, "[data-error]");
  const own = slots.find((slot) => words(slot.dataset.error).includes(error?.field ?? ""));
  const place = own ?? slots.find((slot) => !slot.dataset.error);
  for (const slot of slots) slot.replaceChildren();
  for (const input of named(form)) input.ariaInvalid = String(input.name === error?.field);
  if (!error) return;
  place?.append(error.message, make("small", "", error.detail));
  if (error.mayPass) place?.append(makeButton(say("Try again", "다시 시도"), "retry"));
}

/**
 * @param {HTMLFormElement} form
 * @param {Reply} reply
 * @returns {void}
 */
export function showReply(form, reply) {
  for (const slot of all(form, "[data-needs]")) slot.hidden = !reply[slot.dataset.needs ?? ""];
  for (const slot of all(form, "[data-text]")) {
    slot.textContent = reply[slot.dataset.text ?? ""] ?? "";
    slot.hidden = !slot.textContent;
  }
  for (const button of all(form, "[data-enabled]")) button.ariaDisabled = String(!reply[button.dataset.enabled ?? ""]);
  for (const menu of /** @type {HTMLSelectElement[]} */ (all(form, "[data-fills]"))) {
    const value = reply[menu.dataset.fills ?? ""];
    menu.value = [...menu.options].some((option) => option.value === value) ? value : "";
  }
  for (const menu of all(form, "[data-lists]")) {
    /** @type {string[]} */
    const names = reply[menu.dataset.lists ?? ""] ?? [];
    menu.replaceChildren(...[...names].sort().map((name) => new Option(name, name, false, name === names[0])));
  }
  for (const link of all(form, "[data-contest]")) {
    const { label = "", number = "", input = "" } = reply.contest ?? {};
    link.textContent = label;
    link.setAttribute("href", addressOf("problem", [["number", number], ["input", input]]));
  }
  for (const slot of all(form, "[data-figure]")) showFigure(slot, reply[slot.dataset.figure ?? ""]);
  for (const slot of all(form, "[data-cases]")) slot.replaceChildren(...(reply.cases ?? []).map(caseRow));
  for (const verdict of all(form, ".verdict")) verdict.dataset.mood = reply.mood;
  all(form, ".formula").forEach(cue);
  showPager(form, reply);
}

/**
 * @param {HTMLFormElement} form
 * @param {Reply} reply
 * @returns {void}
 */
export function showPager(form, { pager }) {
  if (!pager) return;
  for (const button of all(form, "[data-turn]")) {
    const end = ["first", "-1"].includes(button.dataset.turn ?? "") ? pager.first : pager.last;
    button.ariaDisabled = String(pager.at === end);
  }
  for (const box of all(form, ".pager")) box.style.setProperty("--digits", pager.last.length);
}

/**
 * @param {Case} one
 * @returns {HTMLElement}
 */
function caseRow({ when, value, is_current }) {
  const row = make("tr", "", make("td", "", when || say("always", "항상")), make("td", "", value));
  row.ariaCurrent = String(is_current);
  return row;
}
