// The Judge view: its form is shown like any other, and its jobs run programs.

import { fieldsOf } from "./address.js";
import { decode, run } from "./api.js";
import { all, byId, make, makeButton, origin } from "./dom.js";
import { keep } from "./kept.js";
import { language, say } from "./look.js";
import { showReport } from "./report.js";
import { showError } from "./slots.js";
import { View } from "./view.js";

/**
 * @typedef {import("./api.js").Reply} Reply
 * @typedef {{line: number, text: string, fate: string, reason: string}} Sentence
 */

/** @type {Record<string, [string, string]>} */
const FATES = { read: ["read", "읽음"], ignored: ["ignored", "건너뜀"], assumed: ["assumed", "가정"], unread: ["not read", "못 읽음"] };

const form = /** @type {HTMLFormElement} */ (byId("judge"));
export const view = new View(form);
const shownReading = /** @type {HTMLTextAreaElement} */ (byId("shown-reading"));

/** @type {AbortController | undefined} */
let job;
/**
 * The last job's reply, the fields that it was for, and the language that it is shown in.
 * @type {{reply: Reply, fields: Record<string, string>, lang: string}}
 */
let last = { reply: {}, fields: {}, lang: "" };

/**
 * @param {string} name
 * @returns {HTMLInputElement}
 */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {void}
 */
function type(name, text) {
  field(name).value = text;
  field(name).dispatchEvent(new Event("input"));
}

/** @returns {void} */
function showVerdict() {
  const fields = fieldsOf(form);
  const page = last.reply[language()];
  const isOld = Boolean(job) || Object.keys(last.fields).some((name) => last.fields[name] !== fields[name]);
  byId("report").classList.toggle("old", isOld);
  byId("outcome").dataset.mood = isOld ? "" : (page?.mood ?? "");
  if (last.lang === language()) return;
  last.lang = language();
  showReport(byId("report"), page, last.reply.report?.input ?? "", last.fields.solution ?? "");
}

/** @returns {void} */
function showFields() {
  keep();
  const mode = field("by_statement").value ? "1" : "";
  for (const part of all(form, "[data-mode]")) part.hidden = part.dataset.mode !== mode;
  for (const button of all(form, "[data-sets=by_statement]")) button.ariaPressed = String(button.getAttribute("value") === mode);
  showVerdict();
}

/**
 * @param {Reply} reply
 * @returns {void}
 */
function showForm({ matches, sentences, restated }) {
  /** @param {{number: number, title: string}} problem @returns {HTMLElement} */
  const choice = ({ number, title }) => {
    const button = makeButton(`${number} ${title}`, "");
    button.dataset.sets = "problem";
    button.setAttribute("value", String(number));
    return button;
  };
  /** @param {Sentence} sentence @returns {HTMLElement} */
  const item = ({ text, fate, reason }) => make("li", fate, text, make("small", "", `${say(...FATES[fate])}: ${reason}`));
  const hadFocus = byId("matches").contains(document.activeElement);
  byId("matches").replaceChildren(...matches.map(choice));
  if (hadFocus) field("solution").focus();
  byId("sentences").replaceChildren(...(sentences ?? []).map(item));
  if (document.activeElement !== shownReading) shownReading.value = restated ?? "";
}

/**
 * @param {boolean} isRunning
 * @returns {void}
 */
function showJob(isRunning) {
  byId("progress").hidden = !isRunning;
  byId("stop").ariaDisabled = String(!isRunning);
  for (const id of ["start", "get-archive"]) byId(id).ariaDisabled = String(isRunning);
  showVerdict();
}

/**
 * @param {{stage: string, done: number, total: number}} progress
 * @returns {void}
 */
function showProgress({ stage, done, total }) {
  const [bar] = all(form, "progress");
  if (total > 1) bar.setAttribute("value", String(done / total));
  else bar.removeAttribute("value");
  byId("activity").textContent = stage;
}

/**
 * @param {string} name
 * @returns {Promise<Reply | undefined>} Nothing if it failed or was stopped.
 */
async function start(name) {
  if (job) return undefined;
  job = new AbortController();
  const { signal } = job;
  showError(form, undefined);
  showProgress({ stage: say("starting", "시작하는 중"), done: 0, total: 1 });
  showJob(true);
  byId("outcome").scrollIntoView({ block: "nearest" });
  // Typing that is still to be answered would otherwise wipe this job's error.
  const [reply] = await Promise.all([run(name, fieldsOf(form), signal, showProgress), view.refresh()]);
  job = undefined;
  showJob(false);
  if (signal.aborted) return undefined;
  if (!reply.error) return reply;
  // The button that started it is the way to try again.
  showError(form, { ...reply.error, mayPass: false });
  all(form, ".error:not(:empty)")[0]?.scrollIntoView({ block: "nearest" });
  return undefined;
}

/** @returns {Promise<void>} */
async function judge() {
  const fields = fieldsOf(form);
  const reply = await start("judge");
  if (!reply) return;
  last = { reply, fields, lang: "" };
  showVerdict();
  byId("report").firstElementChild?.nextElementSibling?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLInputElement} picker
 * @returns {Promise<void>}
 */
async function open(picker) {
  const [file] = picker.files ?? [];
  const name = picker.dataset.opens ?? "";
  if (!file) return;
  const { text, error } = await decode(file);
  // So that the same file can be opened again after an edit.
  picker.value = "";
  if (error) return showError(form, { ...error, field: name, mayPass: false });
  return type(name, text);
}

form.addEventListener("fields", showFields);
form.addEventListener("reply", (event) => showForm(/** @type {CustomEvent} */ (event).detail));
form.addEventListener("submit", judge);
form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && judge());
form.addEventListener("change", (event) => {
  const picker = origin(event, "[data-opens]");
  if (picker) open(/** @type {HTMLInputElement} */ (picker));
});
shownReading.addEventListener("input", () => {
  field("reading_of").value = field("statement").value;
  type("reading", shownReading.value);
});
byId("get-archive").addEventListener("click", async () => (await start("archive")) && view.refresh());
byId("stop").addEventListener("click", () => job?.abort());
addEventListener("pagehide", () => job?.abort());
