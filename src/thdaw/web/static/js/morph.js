// Makes an element match new HTML while keeping what the reader has typed, opened or focused.

import { showSaved } from "./fields.js";

const SCRIPTS_OWN = "[data-previewed], b[data-waiting], [data-fetched], .field > .state, .field > .idea, .picture > .upload";

/**
 * Two nodes with the same key are the same thing, before and after.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const id = node.getAttribute("id");
  if (id) return `#${id}`;
  if (node.matches(SCRIPTS_OWN)) return `own ${node.className}`;
  // A notice that says something new is a new notice, and makes its entrance.
  if (node.classList.contains("notice")) return `notice ${node.textContent}`;
  // A finger that has pressed one command must not be lifted from another.
  if (node instanceof HTMLButtonElement) return `button ${node.value} ${node.getAttribute("formaction")}`;
  if (node instanceof HTMLFormElement) {
    const hidden = node.querySelectorAll(":scope > [type=hidden]:not([name=step])");
    const purpose = [...hidden].map((input) => input.getAttribute("value"));
    return `form ${node.getAttribute("action")} ${node.dataset.draft} ${node.classList[0]} ${purpose}`;
  }
  if (node instanceof HTMLInputElement) {
    const choice = node.type === "radio" || node.type === "checkbox";
    return `input ${node.type} ${node.name} ${choice ? node.value : ""}`;
  }
  return node.nodeName;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  const kept = old.matches("[data-when], [data-beaten]") ? ["hidden", "disabled"] : old.matches("[data-go]") ? ["aria-current"] : ["open"];
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !kept.includes(name)) old.setAttribute(name, value);
  }
}

/**
 * What to do once a field has been morphed: take the server's value unless the reader changed it.
 * @param {Element} field
 */
function refresher(field) {
  if (field instanceof HTMLSelectElement) {
    const usual = () => [...field.options].find((each) => each.defaultSelected) ?? field.options[0];
    const value = field.value;
    const untouched = value === usual()?.value;
    return () => (field.value = untouched ? usual()?.value : value);
  }
  if (field instanceof HTMLInputElement && (field.type === "radio" || field.type === "checkbox")) {
    const checked = field.checked;
    const untouched = checked === field.defaultChecked;
    return () => (field.checked = untouched ? field.defaultChecked : checked);
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    const saved = field.defaultValue;
    if (field.value.trim() !== saved.trim()) return null;
    if (!field.dataset.most) return () => field.defaultValue === saved || (field.value = field.defaultValue);
    return () => field.defaultValue === saved || showSaved(field, field.defaultValue);
  }
  return null;
}

/**
 * @param {Element} old
 * @param {ParentNode} fresh
 */
export function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) {
    const key = keyOf(node);
    spare.set(key, [...(spare.get(key) ?? []), node]);
  }
  const pairs = [...fresh.childNodes].map((node) => ({ node, match: spare.get(keyOf(node))?.shift() }));
  // Not `node.remove()`: on a form, a field of that name takes the method's place.
  for (const node of [...spare.values()].flat()) old.removeChild(node);

  // Moving an element costs it its focus, so only text is moved to make room.
  let cursor = old.firstChild;
  for (const { node, match } of pairs) {
    if (match instanceof Element) {
      while (cursor && cursor !== match && !(cursor instanceof Element)) cursor = cursor.nextSibling;
    }
    if (match && match === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(match ?? node, cursor);
    if (match instanceof Element) morph(match, /** @type {Element} */ (node));
    else if (match && match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.matches(SCRIPTS_OWN) || old.isEqualNode(fresh)) return;
  const refresh = refresher(old);
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  refresh?.();
}
