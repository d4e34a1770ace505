// What the browser keeps for the page, and no link holds: the server's secret, and the Judge view's fields.

import { all } from "./dom.js";

const fields = /** @type {HTMLInputElement[]} */ (all(document, "[data-kept]"));

/**
 * A browser may refuse to store anything, or that much. The page then works until it is reloaded.
 * @template T
 * @param {() => T} use
 * @returns {T | undefined}
 */
function stored(use) {
  try {
    return use();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** The printed address has it as its path. It is kept for this tab alone. */
export const secret = location.pathname.replaceAll("/", "") || (stored(() => sessionStorage.getItem("secret")) ?? "");
stored(() => sessionStorage.setItem("secret", secret));
history.replaceState(null, "", `/${location.hash}`);

for (const field of fields) field.value = stored(() => localStorage.getItem(field.name)) ?? field.value;
const saved = new Map(fields.map((field) => [field, field.value]));

/**
 * Only what has changed here, so that another tab's work is not overwritten by a mere look.
 * @returns {void}
 */
export function keep() {
  for (const field of fields.filter((own) => own.value !== saved.get(own))) {
    saved.set(field, field.value);
    stored(() => localStorage.setItem(field.name, field.value));
  }
}
