// Finding, making and listening to elements. A selector's tag, as in "input#who", gives its type.

/**
 * For what a template or the server always provides.
 * @template T @param {T} value @param {string} [name]
 */
export function required(value, name = "A required value") {
  if (value === null || value === undefined) throw new Error(`${name} is missing`);
  return value;
}

/** @template {string} S @param {S} selector @param {ParentNode} within @returns {ElementFor<S>} */
export const find = (selector, within = document) => required(within.querySelector(selector), selector);

/** @template {string} S @param {S} selector @param {ParentNode} within @returns {ElementFor<S>[]} */
export const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

/** @param {HTMLFormElement} form @param {string} name */
export const fieldOf = (form, name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * The items of several lists, as one list. Old TVs lack `flat`.
 * @template T @param {T[][]} lists
 */
export const joined = (lists) => /** @type {T[]} */ ([]).concat(...lists);

/** @param {string} id */
export const readJson = (id) => JSON.parse(find(`#${id}`).textContent);

/**
 * Listens on the document, so that it also covers elements that are drawn later.
 * @template {keyof DocumentEventMap} N @template {string} S
 * @param {N} name @param {S} selector @param {(element: ElementFor<S>, event: DelegatedEvent<N>) => void} handle
 */
export function on(name, selector, handle) {
  document.addEventListener(name, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(element, /** @type {DelegatedEvent<N>} */ (event));
  });
}

/**
 * A dialog's "close" event can come after the next key press, or never if the page is left.
 * @param {HTMLDialogElement} dialog @param {() => void} handle
 */
export function whenClosed(dialog, handle) {
  new MutationObserver(() => dialog.hasAttribute("open") || handle()).observe(dialog, { attributeFilter: ["open"] });
}

/**
 * Writing the same text again would clear a selection and make a screen reader repeat it.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} element @param {boolean} hidden */
export function setHidden(element, hidden) {
  if (element.hidden !== hidden) element.hidden = hidden;
}

/**
 * make("b.name", "Ada") or make("button.button", { onclick }, "Fold"). Strings are text, never HTML.
 * @template {string} S @param {S} selector @param {...(Child | Partial<ElementFor<S>>)} children
 */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ").trim();
  if (children[0] && children[0].constructor === Object) Object.assign(element, children.shift());
  fill(element, /** @type {Child[]} */ (children));
  return /** @type {ElementFor<S>} */ (element);
}

/**
 * Replaces an element's children, leaving out the empty ones.
 * @param {Element} element @param {...Child} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...flatten(children));
}

/** @param {Child} child @returns {(Node | string)[]} */
const flatten = (child) => (Array.isArray(child) ? joined(child.map(flatten)) : child ? [child] : []);

/**
 * @param {string} classes @param {Child} label @param {(event: MouseEvent) => void} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(classes, label, onclick, properties = {}) {
  return make(`button.button.${classes}`, { type: "button", onclick, ...properties }, label);
}

/** @param {string} label @param {boolean} pressed @param {(event: MouseEvent) => void} onclick */
export function toggle(label, pressed, onclick) {
  const element = button("toggle", label, onclick);
  element.setAttribute("aria-pressed", String(pressed));
  return element;
}
