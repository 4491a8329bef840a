// A text field: which draft is its own, and the line beside it that says whether it is saved.

import { drafts } from "./kept.js";
import { all, stock } from "./page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** What has just become of each field's text, until it is typed in again. */
export const outcomes = /** @type {Map<string, {clashed?: boolean, wiped?: string}>} */ (new Map());
/** The keys of the drafts whose fields are gone from where they were typed. */
export const homeless = /** @type {Set<string>} */ (new Set());
export const connection = { failing: false };

export const BOXES_AND_LISTS = "[data-choices] :is(select, [type=radio], [type=checkbox])";
export const ANY_CHOICE = `:is(${BOXES_AND_LISTS}, [data-kept])`;
export const CHOICES = `${ANY_CHOICE}:enabled`;

/**
 * The controls that are kept along with the texts.
 * @param {ParentNode} within
 */
export function choices(within, selector = CHOICES) {
  return /** @type {HTMLInputElement[]} */ (all(within, selector));
}

/** @param {HTMLInputElement} control */
export function choiceIn(control) {
  return control.matches("select, [data-kept]") ? control.value : control.checked ? "on" : "";
}

/** @param {ParentNode} within */
export function textFields(within = document) {
  return /** @type {Field[]} */ (all(within, "form [data-most]"));
}

/**
 * The same for the same field of the same thing, on any page and in any panel.
 * @param {Field | HTMLSelectElement} field
 */
export function keyOf(field) {
  const form = /** @type {HTMLFormElement} */ (field.form);
  const about = all(form, ":scope > [type=hidden][name]").map((each) => each.getAttribute("value"));
  const choice = field.matches("[type=radio], [type=checkbox]") ? field.value : "";
  return [form.dataset.draft ?? form.getAttribute("action") ?? location.pathname, about, field.name, choice].join(" ");
}

/** @param {string} key */
export function fieldAt(key) {
  return textFields().find((field) => keyOf(field) === key);
}

/**
 * Changes only the part that differs, so that the caret stays by its words.
 * @param {Field} field
 * @param {string} text
 */
export function setText(field, text) {
  const old = field.value;
  if (old === text) return;
  if (field !== document.activeElement) return void (field.value = text);
  let head = 0;
  let tail = 0;
  while (head < old.length && old[head] === text[head]) head += 1;
  while (tail < Math.min(old.length, text.length) - head && old.at(~tail) === text.at(~tail)) tail += 1;
  field.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, "preserve");
}

/**
 * The server drops the space or the new line that a writer has just ended on.
 * @param {Field} field
 * @param {string} saved
 */
export function showSaved(field, saved) {
  const writing = field === document.activeElement;
  const ending = writing ? field.value.slice(field.value.trimEnd().length) : "";
  if (!writing || field.value.trim() !== saved) setText(field, saved + ending);
}

/**
 * @param {Field} field
 * @returns {string} Empty if it fits.
 */
export function excess(field) {
  const most = Number(field.dataset.most);
  const over = field.value.length > most ? [...field.value.trim()].length - most : 0;
  return over > 0 ? stock("tooLong").replace("{over}", String(over)).replace("{most}", String(most)) : "";
}

/**
 * @param {Field} field
 * @returns {[state: string, words: string, remedy?: string]}
 */
function stateOf(field) {
  const key = keyOf(field);
  const draft = drafts.get(key);
  const queued = [...drafts.values()].filter((each) => each.errand?.from === key);
  const outcome = outcomes.get(key);
  const fault = excess(field) || draft?.refusal;
  if (fault) return ["wrong", fault, draft?.errand && "discard"];
  if (queued.length && connection.failing) {
    return ["queued", `${stock("waiting")}: ${queued.map((each) => each.text).join(" · ")}`];
  }
  if (draft?.errand || queued.length) return connection.failing ? ["waiting", stock("waiting")] : ["saving", stock("saving")];
  if (draft) return ["draft", stock("draft")];
  if (outcome?.clashed) return ["clashed", stock("clashed")];
  if (outcome?.wiped) return ["wiped", stock("wiped"), "putBack"];
  return outcome ? ["saved", stock("saved")] : ["", ""];
}

/** @param {Field} field */
export function showState(field) {
  const line = /** @type {HTMLElement} */ (field.closest(".field")?.querySelector(".state"));
  const [state, words, remedy] = stateOf(field);
  field.setCustomValidity(excess(field));
  if ((line.dataset.state ?? "") === state && (line.firstChild?.textContent ?? "") === words) return;
  line.dataset.state = state;
  line.replaceChildren(words);
  if (!remedy) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: stock(remedy) });
  button.dataset.remedy = remedy;
  line.append(button);
}

export function showStates() {
  textFields().forEach(showState);
}
