// Building and updating the page. Strings only ever become text nodes, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Array<Child>} Children */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Props */

const EVENTS = ["onclick", "oninput", "onchange", "onsubmit", "onmousedown"];

/**
 * An element. The tag may carry classes, as in "p.muted".
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name | `${Name}.${string}`} tag
 * @param {Props | Child} [props]
 * @param {Children} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  return /** @type {any} */ (dress(document.createElement(name), classes, props, children));
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Props | Child} [props]
 * @param {Children} children
 */
export function svg(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  return dress(element, classes, props, children);
}

/**
 * @param {Element} element
 * @param {string[]} classes
 * @param {Props | Child} props
 * @param {Children} children
 */
function dress(element, classes, props, children) {
  const given = props && typeof props === "object" && !(props instanceof Node);
  if (given && !Array.isArray(props)) {
    for (const [name, value] of Object.entries(props)) {
      if (typeof value === "function") Reflect.set(element, name, value);
      else if (name.startsWith("aria-") && typeof value === "boolean")
        element.setAttribute(name, String(value));
      else if (value !== false && value !== undefined)
        element.setAttribute(name, value === true ? "" : String(value));
    }
  } else {
    children = [/** @type {Child} */ (props), children];
  }
  for (const each of classes) if (each) element.classList.add(each);
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [document.createTextNode(String(child))] : [];
}

/**
 * Makes an element hold these children while keeping the nodes that it has. A move that arrives
 * then disturbs no focus, scroll position, half-typed field or finger on a button.
 * @param {Element} parent
 * @param {Children} children Made afresh for this call.
 */
export function fill(parent, ...children) {
  const old = [...parent.childNodes];
  const wanted = nodes(children);
  wanted.forEach((node, at) => (old[at] ? update(old[at], node) : parent.append(node)));
  for (const node of old.slice(wanted.length)) node.remove();
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old instanceof Text && fresh instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (old instanceof Element && fresh instanceof Element && alike(old, fresh)) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === "open" || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    for (const name of EVENTS) Reflect.set(old, name, Reflect.get(fresh, name));
    fill(old, [...fresh.childNodes]);
  } else {
    old.replaceWith(fresh);
  }
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function alike(one, other) {
  const same = (/** @type {string} */ name) => one.getAttribute(name) === other.getAttribute(name);
  return one.tagName === other.tagName && same("name") && same("data-key");
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [classes]
 * @param {Props} [props]
 */
export function button(label, onclick, classes = "", props = {}) {
  return h(`button.${classes}`, { type: "button", onclick, ...props }, label);
}

/**
 * @param {Child} label
 * @param {Child} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  return h("div.field", h("label", h("span", label), control), hint && h("small", hint));
}

/**
 * @param {string} name
 * @param {(string | [string, string])[]} choices Each is a value, or a value and its label.
 * @param {string} [chosen]
 * @param {Props} [props]
 */
export function select(name, choices, chosen, props = {}) {
  const options = choices.map((each) => {
    const [value, label] = typeof each === "string" ? [each, each] : each;
    return h("option", { value, selected: value === chosen }, label);
  });
  return h("select", { name, ...props }, options);
}

/**
 * What a form's fields hold, by name. An absent one is empty.
 * @param {HTMLFormElement} form
 */
export function answers(form) {
  const data = new FormData(form);
  return (/** @type {string} */ name) => String(data.get(name) ?? "").trim();
}

/**
 * One choice among a few, all on show.
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} [choose]
 */
export function segments(name, legend, choices, chosen, choose = () => {}) {
  const one = (/** @type {[string, string]} */ [value, label]) => {
    const props = { type: "radio", name, value, checked: value === chosen };
    return h("label", h("input", { ...props, onchange: () => choose(value) }), label);
  };
  return h("fieldset.segments", h("legend", legend), choices.map(one));
}
