// One view: turns what the reader does into requests, in order, and shows their replies.

import { beginStep, fieldsOf, named, set, writeAddress } from "./address.js";
import { ask } from "./api.js";
import { all, copy, origin, words } from "./dom.js";
import { watchFigure } from "./figure.js";
import { language } from "./look.js";
import { holdStill } from "./scroll.js";
import { showError, showPager, showReply } from "./slots.js";

/** @typedef {import("./api.js").Reply} Reply */

/** Milliseconds: the pause that ends a burst of typing, and the wait that is worth showing. */
const TYPING = 250;
const SLOW = 300;

export class View {
  /** @type {Reply} */
  #reply = {};
  #request = new AbortController();
  #thinking = new AbortController();
  /** @type {Promise<void>} */
  #settled = Promise.resolve();
  #typing = 0;
  /** @type {Record<string, string>} */
  #lastAction = {};
  /** The fields and the language of the reply that is shown. */
  #shown = { fields: {}, lang: "" };
  /** Whether the fields have changed since. */
  #isBehind = false;
  /** @type {HTMLElement | null} */
  #control = null;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    form.addEventListener("submit", (event) => event.preventDefault());
    // Not every way of choosing from a menu sends `input`, but each sends `change`.
    for (const field of all(form, "[name], [data-fills]")) {
      const edit = field.matches("select") ? "change" : "input";
      field.addEventListener(edit, () => this.#edited(/** @type {HTMLInputElement} */ (field)));
    }
    for (const use of ["click", "input"]) {
      form.addEventListener(use, (event) => (this.#control = origin(event, "button, input, textarea, select")), true);
    }
    form.addEventListener("focusout", (event) => {
      // A field is not corrected under the cursor, so it is now.
      const name = origin(event, ".pager input")?.getAttribute("name");
      if (name && !this.#typing && this.#reply.pager) this.#fill(name, this.#reply.pager.at);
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
    this.#isBehind = true;
    this.form.dispatchEvent(new Event("fields"));
    writeAddress(this.form);
    this.#settled = this.#ask(action, this.#request.signal);
    return this.#settled;
  }

  /** @returns {void} */
  stop() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    this.#thinking.abort();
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
      beginStep();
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
    this.#isBehind = true;
    this.form.dispatchEvent(new Event("fields"));
    if (input.matches("select, [type=checkbox]")) {
      beginStep();
      this.refresh(input.dataset.action ? { [input.dataset.action]: "1" } : {});
    } else {
      beginStep(input);
      this.#typing = setTimeout(() => this.refresh(), TYPING);
    }
  }

  /**
   * @param {HTMLElement | null} button
   * @returns {void}
   */
  #clicked(button) {
    if (!button) return;
    const { action, clears, turn, copies, sets } = button.dataset;
    if (copies) {
      if (!this.#isBehind) copy(button, this.#reply[copies], button.nextElementSibling ?? button);
    } else if (button.matches(".retry")) {
      this.refresh(this.#lastAction);
    } else if (turn) {
      this.#turn(button, turn);
    } else if (action && this.form.ariaBusy !== "true") {
      this.#queue({ [action]: "1" });
    } else if (action || clears || sets) {
      beginStep();
      this.#clear(clears);
      if (sets) this.#fill(sets, button.getAttribute("value") ?? "");
      this.refresh(action ? { [action]: "1" } : {});
    }
  }

  /**
   * @param {HTMLElement} button
   * @param {string} turn `first`, `last`, or how far to go.
   * @returns {void}
   */
  #turn(button, turn) {
    const { pager } = this.#reply;
    const box = button.closest(".pager");
    const typed = box?.querySelector("input")?.value ?? "";
    const from = this.#typing && /^\d+$/.test(typed) ? typed : pager.at;
    pager.at = pager[turn] ?? String(BigInt(from) + BigInt(turn));
    beginStep(box ?? undefined);
    this.#fill(box?.getAttribute("data-pages") ?? "", pager.at);
    showPager(this.form, this.#reply);
    this.refresh();
  }

  /**
   * @param {Record<string, string>} action
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #ask(action, signal) {
    const { form } = this;
    this.#thinking.abort();
    this.#lastAction = action;
    const slow = setTimeout(() => signal.aborted || (form.ariaBusy = "true"), SLOW);
    const reply = await ask(form.id, { ...fieldsOf(form), ...action }, signal);
    if (reply.error && !reply.status) await this.#translate(signal);
    clearTimeout(slow);
    if (signal.aborted) return;
    form.ariaBusy = "false";
    holdStill(this.#control, () => {
      showError(form, reply.error ?? reply.fault);
      form.classList.toggle("unanswered", Boolean(reply.error?.mayPass));
      if (reply.error) this.#refused(Object.keys(action).length > 0);
      else this.#answered(reply);
    });
    writeAddress(form);
    if (reply.is_worth_thinking) {
      // The server keeps what it finds, so the reply to this is not needed.
      this.#thinking = new AbortController();
      ask(form.id, { ...fieldsOf(form), think: "1" }, this.#thinking.signal);
    }
    if (reply.is_unfinished) await this.#ask({}, signal);
  }

  /**
   * What stays beside an error must be in the error's language.
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #translate(signal) {
    if (!this.#reply.headline || this.#shown.lang === language()) return;
    const again = await ask(this.form.id, this.#shown.fields, signal);
    if (signal.aborted) return;
    this.#reply = again.error ? {} : again;
    this.#shown.lang = language();
    showReply(this.form, this.#reply);
  }

  /**
   * @param {Reply} reply
   * @returns {void}
   */
  #answered(reply) {
    for (const [name, value] of Object.entries(reply.fields ?? {})) {
      if (name !== document.activeElement?.getAttribute("name")) this.#fill(name, value);
    }
    this.#reply = reply;
    this.#shown = { fields: fieldsOf(this.form), lang: language() };
    this.#isBehind = false;
    this.form.classList.remove("stale");
    showReply(this.form, reply);
    this.form.dispatchEvent(new CustomEvent("reply", { detail: reply }));
  }

  /**
   * @param {boolean} wasAction A refused press changes nothing, so what is shown still holds.
   * @returns {void}
   */
  #refused(wasAction) {
    if (!wasAction) this.form.classList.add("stale");
    // An answer to other input must not be there to copy.
    if ("forgets" in this.form.dataset) this.#reply = {};
    if (!this.#reply.headline) showReply(this.form, this.#reply);
  }
}
