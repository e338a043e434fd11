// Making elements, and bringing the page up to date without disturbing its reader.

const HANDLERS = ["onclick", "oninput", "onchange", "onkeydown", "onsubmit"];

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

/** `el("p.dim", {key: "a"}, "text")`. Strings become text nodes, and falsy children are left out. */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const { key, tone, checked, ...rest } = attributes ?? {};
  element.classList.add(...classes, ...present((tone || "").split(" ")));
  if (key !== undefined) element.dataset.key = key;
  if (checked) element.checked = true;
  for (const [name, value] of Object.entries(rest)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const button = (selector, attributes, ...children) =>
  el(`button${selector}`, { type: "button", ...attributes }, children);

/** Words for a screen reader alone. */
export const unseen = (text) => el("span.unseen", null, text);

/** Give `parent` these children. Nodes that match are kept, and with them focus and typed text. */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = parent.contains(focused);
  patchChildren(parent, el("div", null, children));
  if (hadFocus && document.activeElement !== focused) {
    const heir = focused.isConnected && !focused.disabled ? focused : parent;
    heir.focus({ preventScroll: true });
  }
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0] ?? ""}`;

function patchChildren(parent, model) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(identity(node))) spare.set(identity(node), []);
    spare.get(identity(node)).push(node);
  }
  const nodes = [...model.childNodes].map((wanted) => {
    const kept = spare.get(identity(wanted))?.shift();
    return kept ? patchNode(kept, wanted) : wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let place = parent.firstChild;
  for (const node of nodes) {
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
  }
}

function patchNode(node, wanted) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.textContent !== wanted.textContent) node.textContent = wanted.textContent;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of HANDLERS) node[name] = wanted[name];
  if (node.nodeName === "INPUT") node.checked = wanted.checked;
  patchChildren(node, wanted);
  return node;
}

/** As `patch`, holding the first row in sight where it is. Not every browser does that itself. */
export function patchInPlace(scroller, ...children) {
  const top = (element) =>
    element.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  const rows = scroller.scrollTop > 0 ? [...scroller.querySelectorAll("li")] : [];
  const below = rows.map((row) => [row, top(row)]).filter(([, at]) => at >= 0);
  patch(scroller, children);
  // The middle one of several, since a row may have moved to another part of the order.
  const shifts = below
    .filter(([row]) => row.isConnected)
    .slice(0, 5)
    .map(([row, at]) => top(row) - at);
  if (shifts.length) scroller.scrollTop += shifts.sort((a, b) => a - b)[shifts.length >> 1];
}
