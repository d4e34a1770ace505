// The language and the theme.

import { all } from "./dom.js";

const darkRules = [...document.styleSheets]
  .flatMap((sheet) => [...sheet.cssRules])
  .filter((rule) => rule instanceof CSSMediaRule)
  .filter((rule) => rule.conditionText.includes("dark"));
const PREFERS_DARK = "(prefers-color-scheme: dark)";

/** What the reader chose; empty follows the browser. */
export const look = { lang: "", theme: "" };

/** @returns {string} */
export function language() {
  return (look.lang || navigator.language).startsWith("ko") ? "ko" : "en";
}

/** @returns {boolean} */
export function isDark() {
  return look.theme ? look.theme === "dark" : matchMedia(PREFERS_DARK).matches;
}

/**
 * @param {string} english
 * @param {string} korean
 * @returns {string}
 */
export function say(english, korean) {
  return language() === "ko" ? korean : english;
}

/** @returns {void} */
export function applyLook() {
  document.documentElement.lang = language();
  for (const element of all(document, "[data-ko]")) {
    element.dataset.en ??= element.textContent ?? "";
    element.textContent = element.dataset[language()] ?? "";
  }
  // Saved pictures share these rules and have only the media query, so that is what is switched.
  const chosen = isDark() ? "all" : "not all";
  for (const rule of darkRules) rule.media.mediaText = look.theme ? chosen : PREFERS_DARK;
}
