/** @typedef {Node | string | false | undefined} Child */

/**
 * Builds an element from a tag with classes, such as "p.note". A string child is always text, never markup.
 * @param {string} spec
 * @param {Child[]} children
 */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".").filter(Boolean);
  const element = document.createElement(tag);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * The id lets the keyboard's focus find the button again after the page is redrawn.
 * @param {string} classes
 * @param {{id: string, onClick: () => void, isOn?: boolean, isOff?: boolean, label?: string}} options
 * @param {Child[]} children
 */
export function button(classes, { id, onClick, isOn, isOff, label }, ...children) {
  const element = h(`button.${classes}`, ...children);
  element.id = id;
  element.onclick = onClick;
  element.toggleAttribute("disabled", isOff === true);
  if (isOn !== undefined) element.setAttribute("aria-pressed", String(isOn));
  if (label) {
    element.title = label;
    element.setAttribute("aria-label", label);
  }
  return element;
}

/**
 * Copies text, and says so on the button.
 * @param {string} id
 * @param {string} caption
 * @param {string} text
 */
export function copyButton(id, caption, text) {
  const onClick = () =>
    navigator.clipboard.writeText(text).then(
      () => fill(element, "Copied ✓"),
      () => fill(element, "The browser refused"),
    );
  const element = button("plain", { id, onClick }, caption);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} selector of an element that must exist */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {Trouble} trouble */
export function troubleBox({ title, detail }) {
  return h("div.trouble", h("h2", title), h("pre", detail));
}
