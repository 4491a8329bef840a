// Every text field keeps what is typed in it until the server has it.
//
// In a form with `data-auto`, the text goes by itself. In any other it waits for the form's button,
// and with `data-queued` that puts it in the outbox. `data-choices` keeps the boxes and lists inside it,
// and `data-kept` a number that belongs with a text.

import { fromThisSeat } from "./addresses.js";
import { newId } from "./attempts.js";
import { ANY_CHOICE, BOXES_AND_LISTS, CHOICES, choiceIn, choices, excess, fieldAt, keyOf, outcomes, setText, showState, textFields } from "./fields.js";
import { drafts, keep, watchKept } from "./kept.js";
import { tellOfRefusals } from "./outage.js";
import { sendBeforeLeaving, sendDue } from "./outbox.js";
import { fieldsOf, on } from "./page.js";
import { checkPlacesSoon, placeOf } from "./places.js";
import { giveBackUndone, keepInCaseOfUndo } from "./undone.js";

/** @typedef {import("./fields.js").Field} Field */

// How long a writer may pause before the text is sent. Half a name is worse than half a note.
const PAUSE = { TEXTAREA: 2_000, INPUT: 5_000 };

/**
 * @param {Field} field
 * @param {number} due
 * @param {HTMLElement | null} [submitter]
 */
function errandOf(field, due, submitter) {
  const form = /** @type {HTMLFormElement} */ (field.form);
  const fields = fieldsOf(form, submitter);
  fields.delete(field.name);
  return { id: newId(), url: fromThisSeat(form.getAttribute("action") ?? "").href, fields: String(fields), name: field.name, due };
}

/**
 * @param {Field} field
 * @param {boolean} finished
 */
function typed(field, finished) {
  const key = keyOf(field);
  const old = drafts.get(key);
  const began = old?.began ?? field.defaultValue;
  const at = Date.now();
  if (finished && old?.refusal && old.text === field.value) return;
  if (field.value.trim() === began.trim() && !old?.sent) {
    keep(key, null);
    // What others wrote meanwhile was held back from the field.
    if (began !== field.defaultValue) setText(field, field.defaultValue);
  } else if (field.form?.hasAttribute("data-auto")) {
    const pause = finished ? 0 : PAUSE[/** @type {"INPUT"} */ (field.tagName)];
    const refusal = old?.sent ? undefined : excess(field) || undefined;
    keep(key, { text: field.value, at, began, sent: old?.sent, errand: errandOf(field, at + pause), refusal });
  } else {
    keep(key, { text: field.value, at, began, place: placeOf(field) });
  }
  if (drafts.has(key)) outcomes.delete(key);
  showState(field);
  sendDue();
}

/** Puts each draft back in its field, wherever one has just appeared or been drawn again. */
export function restoreDrafts() {
  for (const field of textFields()) {
    const draft = drafts.get(keyOf(field));
    // A panel's button would otherwise send words that are folded out of sight.
    if (draft && field.value !== draft.text) field.closest("dialog details")?.setAttribute("open", "");
    if (draft) setText(field, draft.text);
    const was = field.form?.elements.namedItem(`was-${field.name}`);
    if (was instanceof HTMLInputElement && draft?.began !== undefined) was.value = draft.began;
    showState(field);
  }
  restoreChoices();
  if (!drafts.size) return;
  giveBackUndone();
  checkPlacesSoon();
}

export function restoreChoices() {
  for (const control of drafts.size ? choices(document) : []) {
    const draft = drafts.get(keyOf(control));
    if (!draft) continue;
    if (!control.matches("select, [data-kept]")) control.checked = Boolean(draft.text);
    else if (control.value !== draft.text) control.value = draft.text;
  }
}

/**
 * The server has this form's texts. Anything typed since they were sent stays.
 * @param {HTMLFormElement} form
 * @returns {(version?: number) => void} To call once it has said so. The form may have left the page by then.
 */
export function forgetOnceSent(form) {
  // With the choices that no longer apply, which would come back in the next use of the form.
  const sent = [...textFields(form), ...choices(form, ANY_CHOICE)].map(keyOf).map((key) => ({ key, text: drafts.get(key)?.text }));
  const played = keepInCaseOfUndo(form);
  return (version = 0) => {
    sent.forEach(({ key, text }) => drafts.get(key)?.text === text && keep(key, null));
    played(version);
  };
}

/**
 * Moves a form's one text into the outbox, so that the next can be typed at once.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
export async function enqueue(form, submitter) {
  const [field] = textFields(form);
  const from = keyOf(field);
  const at = Date.now();
  // A button with a name of its own says something by itself.
  if (!field.value.trim() && !submitter?.getAttribute("name")) return;
  const lists = choices(form, "select").map((each) => /** @type {[string, string]} */ ([keyOf(each), each.value]));
  keep(`${from} ${at}`, { text: field.value, at, errand: { ...errandOf(field, 0, submitter), from, lists } });
  keep(from, null);
  field.value = "";
  showState(field);
  sendDue();
}

export function watchDrafts() {
  on("input", "form [data-most]", (field) => typed(/** @type {Field} */ (field), false));
  // A text that a script has put back gets no `change` when its field is left.
  for (const type of ["change", "focusout"]) {
    on(type, "[data-auto] [data-most]", (element) => {
      const field = /** @type {Field} */ (element);
      if (field.isConnected && drafts.has(keyOf(field))) typed(field, true);
    });
  }
  on("change", "[data-choices]", (form, event) => {
    for (const control of /** @type {Element} */ (event.target).matches(CHOICES) ? choices(form) : []) {
      keep(keyOf(control), { text: choiceIn(control), at: Date.now(), choice: true });
    }
  });
  on("input", "[data-kept]", (element) => {
    const field = /** @type {HTMLInputElement} */ (element);
    keep(keyOf(field), field.value ? { text: field.value, at: Date.now(), choice: true } : null);
  });
  on("reset", "form", (form) => {
    for (const control of choices(form, BOXES_AND_LISTS)) keep(keyOf(control), null);
  });
  on("click", "[data-remedy]", (button) => {
    const [field] = textFields(button.closest(".field") ?? button);
    const key = keyOf(field);
    field.value = button.dataset.remedy === "putBack" ? (outcomes.get(key)?.wiped ?? "") : field.defaultValue;
    keep(key, null);
    typed(field, true);
  });
  // Safari gives a page that is left by Back no `change`, and a phone put away gives none either.
  addEventListener("pagehide", sendBeforeLeaving);
  document.addEventListener("visibilitychange", () => (document.hidden ? sendBeforeLeaving() : sendDue()));
  addEventListener("online", sendDue);
  watchKept((gone) => {
    for (const field of gone.map(fieldAt)) {
      if (field?.form?.hasAttribute("data-auto")) field.defaultValue = field.value;
      else if (field) field.value = field.defaultValue;
    }
    restoreDrafts();
    tellOfRefusals();
    sendDue();
  });
}
