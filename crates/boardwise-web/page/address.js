// The state is the forms' inputs. The address holds those that differ from the opening example.

import { all } from "./dom.js";
import { look } from "./look.js";

/** @type {Map<string, {input: HTMLInputElement, initial: string}>} */
const inputs = new Map();
for (const form of document.forms) {
  for (const input of named(form)) inputs.set(`${form.id}.${input.name}`, { input, initial: get(input) });
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement[]}
 */
export function named(form) {
  return /** @type {HTMLInputElement[]} */ (all(form, "[name]"));
}

/**
 * @param {HTMLInputElement} input
 * @returns {string}
 */
export function get(input) {
  if (input.type === "checkbox") return input.checked ? "1" : "";
  return input.value;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} value
 * @returns {void}
 */
export function set(input, value) {
  if (input.type === "checkbox") input.checked = value !== "";
  else input.value = value;
}

/** @returns {void} */
export function writeAddress() {
  const view = [...document.forms].find((form) => !form.hidden)?.id ?? "";
  const state = new URLSearchParams(Object.entries({ view, ...look }).filter(([, value]) => value));
  for (const [key, { input, initial }] of inputs) {
    if (get(input) !== initial) state.set(key, get(input));
  }
  history.replaceState(null, "", `#${state}`);
}

/** @returns {string | null} The view to show. */
export function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  for (const [key, { input, initial }] of inputs) set(input, state.get(key) ?? initial);
  look.lang = state.get("lang") ?? "";
  look.theme = state.get("theme") ?? "";
  return state.get("view");
}
