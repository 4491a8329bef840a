// The words and ticks that went with a move are kept while it can be undone, and return to their form if it is.

import { fromThisSeat } from "./addresses.js";
import { ANY_CHOICE, choiceIn, choices, keyOf, textFields } from "./fields.js";
import { drafts, keep } from "./kept.js";
import { ask } from "./page.js";

/**
 * The version at which each field was last asked about.
 * @type {WeakMap<Element, number>}
 */
const asked = new WeakMap();

/** Radio buttons that are no draft, and yet come back with the words. */
const PICKS = "[data-picks] [type=radio]";

function version() {
  return parseInt(document.body.dataset.stamp ?? "");
}

/**
 * @param {HTMLFormElement} form
 * @returns {(by: number) => void} To call with the table's version once it has taken the form.
 */
export function keepInCaseOfUndo(form) {
  const after = version();
  const typed = textFields(form).filter((field) => field.value.trim() && field.value !== field.defaultValue);
  const texts = [
    ...typed.map((field) => ({ from: keyOf(field), text: field.value })),
    ...[...choices(form), ...choices(form, `${PICKS}:checked`)].map((control) => ({ from: keyOf(control), text: choiceIn(control) })),
  ].filter(({ text }) => text && !form.hasAttribute("data-outlasts-undo"));
  return (by) => {
    for (const { from, text } of by > after ? texts : []) {
      keep(`${from} played ${by}`, { text, at: Date.now(), played: { from, after, by } });
    }
  };
}

/** @param {import("./fields.js").Field} field */
function playedFrom(field) {
  const key = keyOf(field);
  return [...drafts].filter(([, draft]) => draft.played?.from === key).sort(([, a], [, b]) => a.at - b.at);
}

/** Asks about a field when it appears and, in a panel, after each move. The page's own would ask all evening. */
export async function giveBackUndone() {
  const isDue = (/** @type {Element} */ field) => !asked.has(field) || (field.closest("dialog") && asked.get(field) !== version());
  const fields = [...textFields(), ...choices(document, `${ANY_CHOICE}, ${PICKS}`)].filter((field) => isDue(field) && playedFrom(field).length);
  if (!fields.length) return;
  for (const field of fields) asked.set(field, version());
  const since = Math.min(...fields.flatMap(playedFrom).map(([, draft]) => draft.played?.after ?? 0));
  const response = await ask(fromThisSeat(`undone?after=${since}`)).catch(() => null);
  /** @type {{undone: number[], reach: number} | null} */
  const table = response?.ok ? await response.json().catch(() => null) : null;
  if (!table) return fields.forEach((field) => asked.delete(field));
  for (const field of fields) {
    for (const [key, { text, played }] of playedFrom(field)) {
      const { after = 0, by = 0 } = played ?? {};
      if (!table.undone.some((each) => after < each && each <= by)) {
        if (by < table.reach) keep(key, null);
      } else if (field.isConnected && !drafts.get(keyOf(field))?.text) {
        keep(key, null);
        giveBack(field, text);
      }
    }
  }
}

/**
 * @param {import("./fields.js").Field} field
 * @param {string} text
 */
function giveBack(field, text) {
  if (field.matches(PICKS)) {
    const picked = field.form?.querySelector(`[name="${field.name}"]:checked`);
    if (!picked) /** @type {HTMLInputElement} */ (field).checked = true;
    field.form?.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (field.matches(ANY_CHOICE)) {
    keep(keyOf(field), { text, at: Date.now(), choice: true });
    // The form then shows its choices, with the parts that they open.
    field.form?.dispatchEvent(new Event("change", { bubbles: true }));
  } else {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
