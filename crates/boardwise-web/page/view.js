// One view: sends its form to the server, and fills its slots from the reply.

import { get, named, set, writeAddress } from "./address.js";
import { all, make, origin, words } from "./dom.js";
import { showFigure, watchFigure } from "./figure.js";
import { language, say } from "./look.js";

/**
 * @typedef {{field: string, message: string, detail: string}} Fault
 * @typedef {{when: string, value: string, is_current: boolean}} Case
 * @typedef {Record<string, any>} Reply
 */

/** Milliseconds: the pause that ends a burst of typing, and the wait that is worth showing. */
const TYPING = 250;
const SLOW = 300;

export class View {
  /** @type {Reply} */
  #reply = {};
  #request = new AbortController();
  /** @type {Promise<void>} */
  #settled = Promise.resolve();
  #typing = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", (event) => this.#edited(/** @type {HTMLInputElement} */ (event.target)));
    form.addEventListener("focusout", (event) => {
      // A field is not corrected under the cursor, so it is now.
      const name = origin(event, ".pager input")?.getAttribute("name");
      if (name && !this.#typing) this.#fill(name, this.#reply.pager.at);
    });
    form.addEventListener("click", (event) => this.#clicked(origin(event, "button:not([aria-disabled=true])")));
    for (const slot of all(form, "[data-figure]")) {
      watchFigure(slot, (name) => {
        const { sends, clears } = slot.dataset;
        const isLive = form.ariaBusy !== "true" && (sends !== "press" || !form.matches(".stale"));
        if (sends && isLive) this.#queue({ [sends]: name }, clears);
      });
    }
  }

  /**
   * Abandons any request under way, which cancels its search.
   * @param {Record<string, string>} action
   * @returns {Promise<void>}
   */
  refresh(action = {}) {
    this.stop();
    writeAddress();
    this.#settled = this.#ask(action, this.#request.signal);
    return this.#settled;
  }

  /** @returns {void} */
  stop() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#request.abort();
    this.#request = new AbortController();
    this.form.ariaBusy = "false";
  }

  /**
   * Quick presses wait their turn, since each builds on the fields that the last one changed.
   * @param {Record<string, string>} action
   * @param {string} [clears]
   * @returns {void}
   */
  #queue(action, clears) {
    const { signal } = this.#request;
    this.#settled = this.#settled.then(() => {
      if (signal.aborted) return undefined;
      this.#clear(clears);
      return this.#ask(action, signal);
    });
  }

  /**
   * @param {string} name
   * @param {string} value
   * @returns {void}
   */
  #fill(name, value) {
    for (const input of named(this.form)) if (input.name === name) set(input, value);
  }

  /**
   * @param {string | undefined} names
   * @returns {void}
   */
  #clear(names) {
    for (const name of words(names)) this.#fill(name, "");
  }

  /**
   * @param {HTMLInputElement} input
   * @returns {void}
   */
  #edited(input) {
    const filled = named(this.form).find(({ name }) => name === input.dataset.fills);
    if (filled) set(filled, input.value);
    this.#clear((filled ?? input).dataset.clears);
    this.stop();
    if (filled || input.type === "checkbox") this.refresh();
    else this.#typing = setTimeout(() => this.refresh(), TYPING);
  }

  /**
   * @param {HTMLElement | null} button
   * @returns {void}
   */
  #clicked(button) {
    if (!button) return;
    const { action, clears, turn, copies } = button.dataset;
    if (copies) {
      navigator.clipboard.writeText(this.#reply[copies]).then(
        () => button.classList.add("done"),
        () => getSelection()?.selectAllChildren(button.nextElementSibling ?? button),
      );
      setTimeout(() => button.classList.remove("done"), 1500);
    } else if (turn) {
      const { pager } = this.#reply;
      const typed = button.parentElement?.querySelector("input")?.value ?? "";
      pager.at = pager[turn] ?? String(BigInt(this.#typing && /^\d+$/.test(typed) ? typed : pager.at) + BigInt(turn));
      this.#fill(button.parentElement?.dataset.pages ?? "", pager.at);
      this.#showPager();
      this.refresh();
    } else if (action && this.form.ariaBusy !== "true") {
      this.#queue({ [action]: "1" });
    } else if (action || clears) {
      this.#clear(clears);
      this.refresh(action ? { [action]: "1" } : {});
    }
  }

  /**
   * @param {Record<string, string>} action
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #ask(action, signal) {
    const fields = Object.fromEntries(named(this.form).map((input) => [input.name, get(input)]));
    const body = JSON.stringify({ ...fields, ...action, lang: language() });
    const slow = setTimeout(() => (this.form.ariaBusy = "true"), SLOW);
    /** @type {Reply} */
    const reply = await fetch(`api/${this.form.id}`, { method: "POST", body, signal })
      .then((response) => (response.ok ? response.json() : refusal(response.status)))
      .catch(() => refusal(0));
    clearTimeout(slow);
    if (signal.aborted) return;
    this.form.ariaBusy = "false";
    this.#showError(reply.error);
    // A refused press changes nothing, so what is shown still holds.
    this.form.classList.toggle("stale", Boolean(reply.error) && (Object.keys(action).length === 0 || this.form.matches(".stale")));
    if (!reply.error) {
      for (const [name, value] of Object.entries(reply.fields ?? {})) {
        if (name !== document.activeElement?.getAttribute("name")) this.#fill(name, value);
      }
      this.#reply = reply;
    }
    this.#show(Boolean(reply.error));
    writeAddress();
    if (reply.is_unfinished) await this.#ask({}, signal);
  }

  /**
   * @param {Fault | undefined} error
   * @returns {void}
   */
  #showError(error) {
    const slots = all(this.form, "[data-error]");
    const own = slots.find((slot) => words(slot.dataset.error).includes(error?.field ?? ""));
    const place = own ?? slots.find((slot) => !slot.dataset.error);
    for (const slot of slots) {
      slot.replaceChildren(...(error && slot === place ? [error.message, make("small", "", error.detail)] : []));
    }
    for (const input of named(this.form)) input.ariaInvalid = String(input.name === error?.field);
  }

  /**
   * @param {boolean} isOld Whether the reply has been shown before, if there was one.
   * @returns {void}
   */
  #show(isOld) {
    const [form, reply] = [this.form, this.#reply];
    for (const slot of all(form, "[data-needs]")) slot.hidden = !reply[slot.dataset.needs ?? ""];
    for (const slot of all(form, "[data-text]")) {
      slot.textContent = reply[slot.dataset.text ?? ""] ?? "";
      slot.hidden = !slot.textContent;
    }
    for (const button of all(form, "[data-enabled]")) button.ariaDisabled = String(!reply[button.dataset.enabled ?? ""]);
    for (const menu of /** @type {HTMLSelectElement[]} */ (all(form, "[data-fills]"))) {
      menu.value = named(form).find(({ name }) => name === menu.dataset.fills)?.value ?? "";
    }
    if (isOld) return;
    for (const slot of all(form, "[data-figure]")) showFigure(slot, reply[slot.dataset.figure ?? ""]);
    for (const slot of all(form, "[data-cases]")) slot.replaceChildren(...(reply.cases ?? []).map(caseRow));
    for (const verdict of all(form, ".verdict")) verdict.dataset.mood = reply.mood;
    this.#showPager();
  }

  /** @returns {void} */
  #showPager() {
    const { pager } = this.#reply;
    for (const button of pager ? all(this.form, "[data-turn]") : []) {
      const end = ["first", "-1"].includes(button.dataset.turn ?? "") ? pager.first : pager.last;
      button.ariaDisabled = String(pager.at === end);
    }
  }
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

/**
 * @param {number} status
 * @returns {Reply}
 */
function refusal(status) {
  /** @type {Record<number, [string, string]>} */
  const causes = {
    413: ["This is too large for the page. Use the command line.", "이 페이지에서 다루기에는 너무 큽니다. 명령줄을 이용해 주세요."],
    503: ["Other searches are running. Try again in a few seconds.", "다른 탐색이 진행 중입니다. 잠시 뒤에 다시 시도해 주세요."],
    0: ["The server does not answer. Is boardwise serve still running?", "서버가 응답하지 않습니다. boardwise serve가 실행 중인지 확인하세요."],
  };
  const message = say(...(causes[status] ?? causes[0]));
  return { error: { field: status === 413 ? "values" : "", message, detail: "" } };
}
