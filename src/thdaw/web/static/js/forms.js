// Forms are sent in the background, so that a refusal never costs what was typed.

import { morphChildren } from "./morph.js";
import { all, ask, fieldsOf, on, parse, reasonOf, stock, toast } from "./page.js";
import { closePanel, showPanel } from "./panel.js";
import { send } from "./send.js";

// The next Draw appears under the finger sooner than a double tap ends.
const DOUBLE_TAP = { milliseconds: 350, pixels: 30 };

let lastTap = { time: -Infinity, x: 0, y: 0 };
/** @type {WeakSet<HTMLFormElement>} */
const busy = new WeakSet();
/** @type {WeakMap<Element, string>} */
const previewed = new WeakMap();

/** @param {MouseEvent} event */
function isSecondTap(event) {
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
  if (near && tap.time - lastTap.time < DOUBLE_TAP.milliseconds) return true;
  lastTap = tap;
  return false;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function submit(form, submitter) {
  const saves = form.hasAttribute("data-auto");
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if ((busy.has(form) && !saves) || (question && !confirm(question))) return;
  busy.add(form);
  const response = await send(form, submitter);
  const answer = response?.ok ? await response.json() : null;
  const next = answer && (answer.go ?? form.dataset.then);
  // Back should not return to a form that has done its work.
  if (next) return form.dataset.then || form.closest("#entrance") ? location.replace(next) : location.assign(next);
  busy.delete(form);
  if (!answer) {
    // A box or a list that was not saved must not look as if it had been.
    if (saves && !form.querySelector("textarea, input:not([type])")) form.reset();
    toast(await reasonOf(response));
  } else if (answer.panel) {
    showPanel(answer.panel);
  } else if (saves) {
    toast(stock("saved"), true);
  } else {
    form.reset();
    for (const each of all(form, "details")) each.removeAttribute("open");
    if (form.closest("dialog")) closePanel();
    else toast("");
    refreshForms();
  }
}

/**
 * Figures that depend on what has been chosen so far.
 * @param {HTMLFormElement} form
 */
async function preview(form) {
  const fields = fieldsOf(form);
  if (form.querySelector("[type=radio]") && !fields.has("suit")) return;
  const url = new URL(form.dataset.preview ?? "", location.href);
  for (const [name, value] of fields) if (value.length < 20) url.searchParams.set(name, value);
  const wanted = `${url} ${document.body.dataset.stamp}`;
  if (previewed.get(form) === wanted) return;
  previewed.set(form, wanted);
  const response = await ask(url).catch(() => null);
  const html = response?.ok && (await response.text());
  const place = form.querySelector("[data-previewed]");
  if (html && place && previewed.get(form) === wanted) morphChildren(place, parse(html));
}

/** Shows the parts of each form that apply, as in `data-when="face JC JH"`, and their figures. */
export function refreshForms() {
  for (const part of all(document, "[data-when]")) {
    const [name, ...values] = (part.dataset.when ?? "").split(" ");
    const form = /** @type {HTMLFormElement} */ (part.closest("form"));
    part.hidden = !values.includes(fieldsOf(form).get(name) ?? "-");
    part.toggleAttribute("disabled", part.hidden && part instanceof HTMLFieldSetElement);
  }
  for (const form of all(document, "form[data-preview]")) preview(/** @type {HTMLFormElement} */ (form));
}

export function watchForms() {
  on("click", "form button:not([type=button])", (_, event) => {
    const click = /** @type {MouseEvent} */ (event);
    if (click.detail && isSecondTap(click)) event.preventDefault();
  });
  on("submit", "form[method=post]", (element, event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (element);
    // Enter in a field that saves itself has already sent its change.
    if (!form.hasAttribute("data-auto")) submit(form, /** @type {SubmitEvent} */ (event).submitter);
  });
  on("change", "form", (form) => {
    if (form.hasAttribute("data-auto")) submit(/** @type {HTMLFormElement} */ (form), null);
    refreshForms();
  });
  // Enter would press the first button, which here is a choice of its own.
  on("keydown", "form[data-no-enter] input", (_, event) => {
    if (/** @type {KeyboardEvent} */ (event).key === "Enter") event.preventDefault();
  });
  on("click", "summary", (summary) => {
    setTimeout(() => summary.parentElement?.scrollIntoView({ block: "nearest" }));
  });
  // Leaving a field saves it, and so does putting the phone away.
  document.addEventListener("visibilitychange", () => {
    const field = document.activeElement;
    if (document.hidden && field instanceof HTMLElement && field.closest("[data-auto]")) field.blur();
  });
  refreshForms();
}
