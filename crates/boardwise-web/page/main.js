// Starts the page, and switches between its views.

import { beginStep, readAddress } from "./address.js";
import { all } from "./dom.js";
import { view as judge } from "./judge.js";
import { applyLook, isDark, language, look } from "./look.js";
import { View } from "./view.js";

const views = [...document.forms].map((form) => (form === judge.form ? judge : new View(form)));
let current = views[0];

/**
 * @param {string | undefined} name
 * @returns {void}
 */
function open(name) {
  current.stop();
  current = views.find(({ form }) => form.id === name) ?? views[0];
  for (const view of views) view.form.hidden = view !== current;
  for (const tab of all(document, "[data-view]")) tab.ariaCurrent = String(tab.dataset.view === current.form.id);
  applyLook();
  current.refresh();
}

for (const tab of all(document, "[data-view]")) {
  tab.addEventListener("click", () => {
    beginStep();
    open(tab.dataset.view);
  });
}
document.getElementById("language")?.addEventListener("click", () => {
  beginStep();
  look.lang = language() === "ko" ? "en" : "ko";
  open(current.form.id);
});
document.getElementById("theme")?.addEventListener("click", () => {
  beginStep();
  look.theme = isDark() ? "light" : "dark";
  open(current.form.id);
});
addEventListener("hashchange", () => open(readAddress().id));
open(readAddress().id);
