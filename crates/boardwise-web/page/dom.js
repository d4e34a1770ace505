// Small, typed helpers for the document.

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function all(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Strings become text nodes, so users' text can never turn into markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function origin(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * @param {string | undefined} list
 * @returns {string[]}
 */
export function words(list) {
  return (list ?? "").split(" ").filter(Boolean);
}

/**
 * @param {string} id Of an element that the page is known to have.
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {string} className
 * @returns {HTMLElement}
 */
export function makeButton(label, className) {
  const button = make("button", className, label);
  button.setAttribute("type", "button");
  return button;
}

/**
 * Where the browser forbids copying, the text is selected instead.
 * @param {HTMLElement} button
 * @param {string} text
 * @param {Element} shown
 * @returns {void}
 */
export function copy(button, text, shown) {
  navigator.clipboard.writeText(text).then(
    () => button.classList.add("done"),
    () => getSelection()?.selectAllChildren(shown),
  );
  setTimeout(() => button.classList.remove("done"), 1500);
}
