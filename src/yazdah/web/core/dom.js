// Builds elements and updates them in place. Strings only ever become text nodes.

const SVG_TAGS = new Set(["svg", "use", "path"]);
/** @type {WeakMap<Node, Record<string, unknown>>} */
const properties = new WeakMap();

/** @param {Child} child @returns {(Node | string)[]} */
const flatten = (child) => (Array.isArray(child) ? child.flatMap(flatten) : child ? [child] : []);

/**
 * `h("p.note", {id: "x"}, …)`. In `attributes`, `class` may be a list and `vars` sets CSS variables.
 * @param {string} selector @param {Record<string, any>} [attributes] @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.has(tag)
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag)
  );
  const { class: more, vars = {}, ...rest } = attributes;
  element.classList.add(...classes, ...[more].flat().filter(Boolean));
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
  element.append(...flatten(children));
  /** @type {Record<string, unknown>} */
  const own = {};
  for (const [name, value] of Object.entries(rest)) {
    if (name.startsWith("on") || name === "value" || name === "checked") own[name] = value ?? null;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== undefined && value !== null) element.setAttribute(name, String(value));
  }
  properties.set(Object.assign(element, own), own);
  return element;
}

/** @param {Node} node */
const identity = (node) =>
  node.nodeName + (node instanceof Element ? (node.getAttribute("data-key") ?? node.classList[0] ?? "") : "");

/**
 * Makes `parent` hold `children`, keeping the elements that are already there: focus, a finger that is
 * down and a running animation all survive. An element with `data-own` manages its own children.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const spare = [...parent.childNodes];
  const nodes = flatten(children).map((child) => {
    const wanted = typeof child === "string" ? new Text(child) : child;
    const index = spare.findIndex((node) => identity(node) === identity(wanted));
    return index < 0 ? wanted : update(spare.splice(index, 1)[0], wanted);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/** @param {Node} node @param {Node} wanted */
function update(node, wanted) {
  if (!(node instanceof Element && wanted instanceof Element)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return node;
  }
  if (node.hasAttribute("data-own")) return node;
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open" && name !== "data-busy") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) === value) continue;
    // The content security policy forbids the style attribute, but not the style object.
    if (name === "style") /** @type {HTMLElement} */ (node).style.cssText = value;
    else node.setAttribute(name, value);
  }
  patch(node, [...wanted.childNodes]);
  const own = properties.get(wanted) ?? {};
  for (const name in { ...properties.get(node), ...own }) {
    if (Reflect.get(node, name) !== own[name]) Reflect.set(node, name, own[name] ?? null);
  }
  properties.set(node, own);
  return node;
}

/** @param {string} selector @param {ParentNode} [root] @returns {HTMLElement[]} */
export const all = (selector, root = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
];

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
