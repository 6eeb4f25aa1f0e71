// Finding and making elements. Strings only ever become text nodes.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} name */
export const icon = (name) => svgElement("svg", {}, svgElement("use", { href: `#i-${name}` }));

/** Unlike `disabled`, `aria-disabled` lets a button keep the focus. @param {Element} button @param {unknown} isEnabled */
export const enable = (button, isEnabled) =>
  button.setAttribute("aria-disabled", String(!isEnabled));

/** @param {Element} button @param {() => void} command */
export function onPress(button, command) {
  const isEnabled = () => button.getAttribute("aria-disabled") !== "true";
  button.addEventListener("click", () => isEnabled() && command());
}

/** @param {Element} form @param {() => void} command */
export function onSubmit(form, command) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    command();
  });
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Whether the element was last drawn from other data. Leaving the rest alone keeps typing quick,
 * and keeps screen readers from repeating themselves.
 * @param {Element} target
 * @param {unknown} data
 */
export function isOutdated(target, data) {
  const [before, now] = [drawn.get(target), JSON.stringify(data)];
  drawn.set(target, now);
  return before !== now;
}
