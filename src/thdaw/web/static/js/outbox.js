// Sends the drafts that go by themselves, one at a time and in order, until the table has them.
// A text that got no answer goes again under the same id before anything newer, so it is never merged with itself.

import { overSocket } from "./answers.js";
import { newId } from "./attempts.js";
import { choices, connection, fieldAt, keyOf, outcomes, showSaved, showStates } from "./fields.js";
import { drafts, keep } from "./kept.js";
import { tellOfRefusals } from "./outage.js";
import { postOnce } from "./send.js";

/** @typedef {import("./kept.js").Draft} Draft */
/** @typedef {import("./kept.js").Errand} Errand */

const FIRST_RETRY = 500;
const LONGEST_RETRY = 8_000;

let timer = 0;
let retry = FIRST_RETRY;
/** @type {Set<string>} */
const underWay = new Set();

function waiting() {
  const found = [...drafts].filter(([, draft]) => draft.errand && !draft.refusal);
  return found.map(([key, draft]) => ({ key, due: draft.errand?.due ?? 0, at: draft.at })).sort((a, b) => a.due - b.due || a.at - b.at);
}

/** Sends what is due, and comes back for the rest. */
export async function sendDue() {
  clearTimeout(timer);
  const [next] = waiting();
  if (!next) connection.failing = false;
  if (!next || underWay.size) return;
  if (next.due > Date.now()) return void (timer = setTimeout(sendDue, next.due - Date.now()));
  connection.failing = !(await deliver(next.key));
  retry = connection.failing ? Math.min(retry * 2, LONGEST_RETRY) : FIRST_RETRY;
  timer = setTimeout(sendDue, connection.failing ? retry : 0);
  showStates();
}

/** The page may be about to end, so the field that was being written in does not wait its turn. */
export function sendBeforeLeaving() {
  for (const { key } of waiting()) {
    if (!drafts.get(key)?.errand?.from && !underWay.has(key)) deliver(key).then(showStates).then(sendDue);
  }
}

/**
 * Returns whether the table answered.
 * @param {string} key
 */
async function deliver(key) {
  const draft = /** @type {Draft & {errand: Errand}} */ (drafts.get(key));
  const { url, name, from } = draft.errand;
  const sent = draft.sent ?? { id: draft.errand.id ?? newId(), text: draft.text };
  keep(key, { ...draft, sent });
  const fields = new URLSearchParams(draft.errand.fields);
  fields.set(name, sent.text);
  if (draft.began !== undefined) fields.set(`was-${name}`, draft.began);
  const address = new URL(url);
  const shown = fieldAt(key)?.defaultValue;
  underWay.add(key);
  const quick = from && (await overSocket(sent.id, address.searchParams.get("as") ?? "", fields));
  const answer = quick || (await postOnce(address, new URLSearchParams([...fields, ["id", sent.id]])));
  underWay.delete(key);
  if (!answer || answer.later) return false;

  const now = drafts.get(key);
  // Another tab has had the answer first.
  if (now?.sent?.id !== sent.id) return true;
  if (!answer.ok) refused(key, now, answer.message ?? "");
  else if (now.text !== sent.text) keep(key, { ...now, began: sent.text, sent: undefined });
  else accepted(key, now, answer, shown);
  return true;
}

/**
 * @param {string} key
 * @param {Draft} draft
 * @param {import("./answers.js").Answer} answer
 * @param {string | undefined} shown The server's text as the page had it when this was sent.
 */
function accepted(key, draft, answer, shown) {
  keep(key, null);
  const field = fieldAt(key);
  if (!field) return;
  outcomes.set(key, { clashed: answer.clashed, wiped: draft.text.trim() ? "" : draft.began });
  const caughtUp = parseInt(document.body.dataset.stamp ?? "") >= (answer.version ?? 0);
  if (field.defaultValue === shown || !caughtUp) field.defaultValue = answer.saved?.[field.name] ?? draft.text.trim();
  showSaved(field, field.defaultValue);
}

/**
 * @param {string} key
 * @param {Draft} draft
 * @param {string} refusal
 */
function refused(key, draft, refusal) {
  const { from, lists = [] } = draft.errand ?? {};
  const isForOthers = from && drafts.has(from) && lists.some(([list, value]) => (drafts.get(list)?.text ?? value) !== value);
  if (from && !isForOthers) {
    // The line goes back into its field with its voice, ahead of whatever has been typed since.
    const text = [draft.text, drafts.get(from)?.text].filter(Boolean).join(" ");
    const field = fieldAt(from);
    keep(key, null);
    keep(from, { text, at: Date.now(), refusal });
    if (field) field.value = text;
    for (const [list, value] of lists) {
      keep(list, { text: value, at: Date.now(), choice: true });
      const control = choices(document, "form select").find((each) => keyOf(each) === list);
      if (control) Object.assign(control, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    }
  } else {
    keep(key, { ...draft, sent: undefined, refusal: draft.text === draft.sent?.text ? refusal : undefined });
  }
  tellOfRefusals();
}
