// All of the page is built here, from nodes. No string is ever parsed as markup, so users' text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} [traits] Classes, or attributes and `on…` listeners.
 * @param {Child[]} children
 */
export function h(tag, traits = "", ...children) {
  const element = document.createElement(tag);
  const attributes = typeof traits === "string" ? { class: traits || null } : traits;
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (event) => value(event));
    else if (value !== undefined && value !== null && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's children. Focus goes to the new element with the same `data-key`, so that a keyboard
 * keeps its place through a live update.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = focused && parent.contains(focused) && focused.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (key) focusKey(parent, key);
}

/** @param {Element} parent @param {string} key */
export function focusKey(parent, key) {
  const element = parent.querySelector(`[data-key="${key}"]`);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    return child ? [child] : [];
  });
}

/**
 * Joins the parts that there are.
 * @param {(string | false | 0 | undefined)[]} parts
 */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Unlike `crypto.randomUUID`, it works without https. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
