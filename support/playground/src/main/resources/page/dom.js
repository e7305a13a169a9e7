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

/** @param {Child[]} children */
const present = (children) => children.filter((child) => child !== false && child !== undefined);

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/**
 * Like fill, but keeps the elements that are already there. So a redraw never takes away the button that is being
 * pressed, the keyboard's focus or a scroll position.
 * @type {(element: Element, ...children: Child[]) => void}
 */
export function update(element, ...children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  for (const [i, next] of wanted.entries()) {
    const old = element.childNodes[i];
    if (!old) element.append(next);
    else if (old instanceof Element && next instanceof Element && old.tagName === next.tagName && old.id === next.id) {
      copy(next, /** @type {HTMLElement} */ (old));
    } else if (!old.isEqualNode(next)) old.replaceWith(next);
  }
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
}

/** @type {(from: Element, to: HTMLElement) => void} */
function copy(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    if (name === "style")
      to.style.cssText = value; // the Content-Security-Policy refuses the attribute
    else to.setAttribute(name, value);
  }
  if (from instanceof HTMLElement) to.onclick = from.onclick;
  update(to, ...from.childNodes);
}

let lastClicked = "";

/**
 * A button that is off only looks so: an answer that is on its way may turn it on before the click has its turn.
 * @param {string} classes
 * @param {{id: string, onClick: () => void, isOn?: boolean, isOff?: boolean, label?: string}} options
 * @param {Child[]} children
 */
export function button(classes, { id, onClick, isOn, isOff, label }, ...children) {
  const element = h(`button.${classes}`, ...children);
  element.id = id;
  element.onclick = ({ detail: clicks }) => {
    // The second half of a double click is not meant for a button that has just appeared under the pointer.
    if (clicks > 1 && id !== lastClicked) return;
    lastClicked = id;
    onClick();
  };
  if (isOff) element.setAttribute("aria-disabled", "true");
  if (isOn !== undefined) element.setAttribute("aria-pressed", String(isOn));
  if (label) {
    element.title = label;
    element.setAttribute("aria-label", label);
  }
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
