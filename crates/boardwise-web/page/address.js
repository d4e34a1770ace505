// The state is the forms' inputs. The address holds those of the open view that differ from how it
// starts, and each thing that the reader does is one step of the browser's history. Code is never
// written there, nor read from there.

import { all } from "./dom.js";
import { look } from "./look.js";

/** Past this a browser may refuse an address, and the server has refused its fields. */
const LONGEST = 400_000;

/** @type {Map<HTMLInputElement, string>} */
const initial = new Map([...document.forms].flatMap(linked).map((input) => [input, get(input)]));

/** Whether the next change of address is a new step, and the field that the last step typed in. */
let isNewStep = false;
/** @type {Element | undefined} */
let typedIn;

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement[]}
 */
export function named(form) {
  return /** @type {HTMLInputElement[]} */ (all(form, "[name]"));
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement[]}
 */
function linked(form) {
  return named(form).filter((input) => !("kept" in input.dataset));
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function fieldsOf(form) {
  return Object.fromEntries(named(form).map((input) => [input.name, get(input)]));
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

/**
 * The reader does something. What the server changes in reply belongs to the same step, and so does
 * further typing in the same field.
 * @param {Element} [field]
 * @returns {void}
 */
export function beginStep(field) {
  if (!field || field !== typedIn) isNewStep = true;
  typedIn = field;
}

/**
 * @param {string} view
 * @param {[string, string][]} fields
 * @returns {string}
 */
export function addressOf(view, fields) {
  const state = new URLSearchParams(Object.entries({ view, ...look }).filter(([, value]) => value));
  for (const [name, value] of fields) state.set(`${view}.${name}`, value);
  return `#${state}`;
}

/**
 * @param {HTMLFormElement} form The open view.
 * @returns {void}
 */
export function writeAddress(form) {
  const changed = linked(form).filter((input) => get(input) !== initial.get(input));
  const whole = addressOf(form.id, changed.map((input) => [input.name, get(input)]));
  const address = whole.length <= LONGEST ? whole : addressOf(form.id, []);
  if (address === location.hash) return;
  try {
    if (isNewStep) history.pushState(null, "", address);
    else history.replaceState(null, "", address);
    isNewStep = false;
  } catch (error) {
    // Browsers ration changes of address. The next one brings it up to date.
    if (!(error instanceof DOMException)) throw error;
  }
}

/**
 * Sets the view that the address names. The others keep what they hold, unless it speaks of them.
 * @returns {HTMLFormElement} That view.
 */
export function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  const forms = [...document.forms];
  const shown = forms.find((form) => form.id === state.get("view")) ?? forms[0];
  for (const form of forms) {
    for (const input of linked(form)) {
      const value = state.get(`${form.id}.${input.name}`) ?? (form === shown ? initial.get(input) : undefined);
      if (value !== undefined) set(input, value);
    }
  }
  look.lang = state.get("lang") ?? "";
  look.theme = state.get("theme") ?? "";
  isNewStep = false;
  typedIn = undefined;
  return shown;
}
