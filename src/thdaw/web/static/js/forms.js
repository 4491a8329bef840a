// Forms are sent in the background, so that a refusal never costs what was typed.

import { fromThisSeat } from "./addresses.js";
import { enqueue, forgetOnceSent, restoreChoices, restoreDrafts } from "./drafts.js";
import { carryExtras, holderOfDrafts, showExtras, uncoverSuits } from "./extras.js";
import { morphChildren } from "./morph.js";
import { all, ask, fieldsOf, on, parse, stock, toast } from "./page.js";
import { closePanel, openPanel, refreshPanel, renewPanel, showPanel } from "./panel.js";
import { keepReactionsApart } from "./reactions.js";
import { send } from "./send.js";
import { shield } from "./shield.js";
import { showStep } from "./steps.js";

const TYPING_PAUSE = 150;
const SLOW_ANSWER = 500;

/** @type {WeakSet<HTMLFormElement>} */
const busy = new WeakSet();
/** @type {WeakMap<Element, Promise<void>>} */
const settings = new WeakMap();
/** @type {WeakMap<Element, string>} */
const previewed = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function submit(form, submitter) {
  const inPanel = form.closest("dialog");
  // The update that comes with the answer may make another button of this one.
  const pressed = { ...submitter?.dataset };
  const question = pressed.confirm ?? form.dataset.confirm;
  if (busy.has(form) || (question && !confirm(question))) return;
  busy.add(form);
  const forget = forgetOnceSent(holderOfDrafts(form));
  const slow = setTimeout(() => submitter?.setAttribute("aria-busy", "true"), SLOW_ANSWER);
  const answer = await send(form, submitter);
  clearTimeout(slow);
  submitter?.removeAttribute("aria-busy");
  if (answer.ok && !("keepsDrafts" in pressed)) forget(answer.version);
  const then = pressed.then ?? form.dataset.then;
  const next = answer.ok && (answer.go ?? then?.replace("{item}", answer.item ?? ""));
  if (next && next.startsWith("panel/")) return openPanel(next).finally(() => busy.delete(form));
  if (next) {
    // Back should not return to a form that has done its work.
    if (inPanel) await closePanel();
    const done = then || (form.closest("#entrance") && !next.includes("#"));
    return location[done ? "replace" : "assign"](fromThisSeat(next, true));
  }
  if (answer.back) return history.length > 1 ? history.back() : location.reload();
  busy.delete(form);
  if (!answer.ok) {
    toast(answer.message ?? "");
    if (inPanel?.open && (await renewPanel())) refreshForms();
  } else if (answer.panel) {
    await showPanel(answer.panel);
  } else if (form.hasAttribute("data-stays")) {
    refreshPanel();
  } else {
    form.reset();
    if (inPanel) closePanel();
    else toast(pressed.done ?? "", true);
    refreshForms();
    if (form.hasAttribute("data-rereads") && !document.body.dataset.page) closePanel().then(() => location.reload());
  }
}

/**
 * A box or a list saves itself. Changes go one after another, so that the last one stands.
 * @param {HTMLFormElement} form
 */
function saveChoice(form) {
  const saving = (settings.get(form) ?? Promise.resolve()).then(async () => {
    const answer = await send(form, null);
    if (settings.get(form) !== saving) return;
    // One that was not saved must not look as if it had been.
    if (!answer.ok) form.reset();
    toast(answer.ok ? stock("saved") : (answer.message ?? ""), answer.ok);
  });
  settings.set(form, saving);
}

/**
 * Figures that depend on what has been chosen so far.
 * @param {HTMLFormElement} form
 */
async function preview(form) {
  const fields = fieldsOf(form);
  const idle = form.querySelector("[name=with-how]") ? !fields.has(form.querySelector(".ways") ? "with-who" : "with-how") : fields.get("q") === "" && !form.closest("dialog");
  if (idle && !previewed.has(form)) return;
  const url = fromThisSeat(form.dataset.preview ?? "");
  for (const [name, value] of fields) {
    const typed = form.querySelector(`input[name="${name}"]:not([type])`);
    if (!typed) url.searchParams.append(name, value);
  }
  const wanted = `${url} ${document.body.dataset.stamp}`;
  if (previewed.get(form) === wanted) return;
  previewed.set(form, wanted);
  const response = await ask(url).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  const place = form.querySelector("div[data-previewed]") ?? form.nextElementSibling;
  if (previewed.get(form) !== wanted) return;
  // It is asked for again when the table is back.
  if (!response || response.status >= 500) previewed.set(form, "");
  if (!html || !place) return;
  const fresh = parse(html);
  for (const part of all(fresh, "[data-into]")) {
    document.getElementById(part.dataset.into ?? "")?.replaceChildren(...part.childNodes);
    part.remove();
  }
  morphChildren(place, fresh);
}

/** Shows the parts that apply, as in `data-when="face JC JH"`. */
function showWhatApplies() {
  for (const part of all(document, "[data-when]")) {
    const [name, ...values] = (part.dataset.when ?? "").split(" ");
    // Not `fieldsOf`, which lays out the whole page if the form has a textarea.
    const chosen = part.closest("form")?.querySelector(`[name="${name}"]:enabled:is(:checked, select, [type=hidden])`);
    part.toggleAttribute("hidden", !values.includes(/** @type {HTMLInputElement?} */ (chosen)?.value ?? "-"));
    part.toggleAttribute("disabled", part.hidden && part instanceof HTMLFieldSetElement);
  }
}

/** Gives each form its drafts, the parts that apply, and its figures. */
export function refreshForms() {
  restoreDrafts();
  showWhatApplies();
  if (document.querySelector("[data-choices] [data-when]")) {
    // A part that has just come to apply has choices of its own, which others may depend on.
    restoreChoices();
    showWhatApplies();
  }
  showStep();
  keepReactionsApart();
  showExtras();
  for (const boxes of all(document, "[data-exactly]")) {
    const wrong = all(boxes, ":checked").length !== Number(boxes.dataset.exactly);
    boxes.querySelector("input")?.setCustomValidity(wrong ? (boxes.querySelector("legend")?.textContent ?? "") : "");
  }
  for (const form of all(document, "form[data-preview]")) preview(/** @type {HTMLFormElement} */ (form));
}

export function watchForms() {
  on("submit", "form[method=post]", (element, event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (element);
    // Enter in a field that saves itself has already sent its change.
    if (form.hasAttribute("data-auto")) return;
    const { submitter } = /** @type {SubmitEvent} */ (event);
    const work = form.hasAttribute("data-queued") ? enqueue(form, submitter) : submit(form, submitter);
    if (submitter) shield(submitter, work);
  });
  // A page that comes back from the browser's memory has forms that were busy when it was left.
  addEventListener("pageshow", () => all(document, "form").forEach((form) => busy.delete(/** @type {HTMLFormElement} */ (form))));
  let typing = 0;
  on("input", "form[role=search]", () => {
    clearTimeout(typing);
    typing = setTimeout(refreshForms, TYPING_PAUSE);
  });
  carryExtras();
  on("input", ".call .more", showExtras);
  on("click", ".call .difficulties", uncoverSuits);
  on("click", "[type=reset]", () => setTimeout(refreshForms));
  on("change", "form", (form, event) => {
    const written = /** @type {Element} */ (event.target).matches("[data-most]");
    if (form.hasAttribute("data-auto") && !written) saveChoice(/** @type {HTMLFormElement} */ (form));
    const hidden = all(form, "[data-when][hidden]");
    refreshForms();
    // A step that appears below the fold would go unnoticed.
    hidden.find((part) => !part.hidden)?.scrollIntoView({ block: "center" });
  });
  // Enter would press the first button, which here is a choice of its own.
  on("keydown", "form[data-no-enter] input", (_, event) => {
    if (/** @type {KeyboardEvent} */ (event).key === "Enter") event.preventDefault();
  });
  on("click", "summary", (summary) => {
    setTimeout(() => summary.parentElement?.scrollIntoView({ block: "nearest" }));
  });
  refreshForms();
}
