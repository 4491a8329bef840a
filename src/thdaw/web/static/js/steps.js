// A form in a few short steps. It stays one form, so its drafts and its sending are like any other's.
//
// The step is in the address, for Back and a reload, and on the root, where no update touches it.

import { all, on } from "./page.js";
import { shield } from "./shield.js";

const root = document.documentElement;

function steps() {
  return all(document, "[data-stepped] [data-part]");
}

function wanted() {
  return Number(/^#step-(\d)$/.exec(location.hash)?.[1] ?? 1);
}

/**
 * The choice that a step cannot do without, if it is not made.
 * @param {Element} step
 */
function lacksChoice(step) {
  return step.hasAttribute("data-choice") && !step.querySelector(":checked:enabled");
}

/**
 * No step comes before the choices that it depends on. Whoever has lost a choice to someone else is
 * told so, and is left to finish their typing.
 */
export function showStep() {
  const parts = steps();
  for (const notice of all(document, "[data-beaten]")) {
    notice.hidden = !document.querySelector(`[value="${notice.dataset.beaten}"]:checked:disabled`);
  }
  if (!parts.length || document.activeElement?.matches("[data-most]")) return;
  const furthest = parts.findIndex(lacksChoice) + 1 || parts.length;
  const at = String(Math.max(1, Math.min(wanted(), furthest)));
  for (const tab of all(document, ".steps [data-go]")) {
    tab.setAttribute("aria-current", tab.dataset.go === at ? "step" : "false");
  }
  if (root.dataset.at === at) return;
  const first = !root.dataset.at;
  root.dataset.at = at;
  if (first) return;
  scrollTo(0, 0);
  parts[Number(at) - 1].focus({ preventScroll: true });
}

/**
 * @param {number} number
 * @param {"pushState" | "replaceState"} [how]
 */
export function goToStep(number, how = "pushState") {
  if (number !== wanted()) history[how](null, "", `${location.pathname}${location.search}#step-${number}`);
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  showStep();
}

/** @param {Element} control */
function stepOf(control) {
  return steps().findIndex((step) => step.contains(control)) + 1;
}

/** @param {HTMLElement} button */
function go(button) {
  const at = Number(root.dataset.at);
  const to = { next: at + 1, back: at - 1 }[button.dataset.go ?? ""] ?? Number(button.dataset.go);
  const lacking = steps().slice(0, to - 1).find(lacksChoice);
  goToStep(lacking ? stepOf(lacking) : to);
  if (lacking) /** @type {HTMLInputElement | null} */ (lacking.querySelector("input:enabled"))?.reportValidity();
}

export function watchSteps() {
  if (!steps().length) return;
  on("click", "[data-go]", (button) => {
    go(button);
    shield(button, Promise.resolve());
  });
  // A tap is a whole answer. The arrow keys only move along the choices, and click with no pointer.
  let pointed = false;
  addEventListener("pointerdown", () => (pointed = true));
  addEventListener("keydown", () => (pointed = false));
  on("click", "[data-choice] [type=radio]", (radio) => {
    if (!pointed) return;
    shield(radio.closest("label") ?? radio, Promise.resolve());
    // After `change`, which settles what the next step offers.
    setTimeout(() => goToStep(stepOf(radio) + 1));
  });
  // A browser cannot point at a fault in a step that is out of sight.
  addEventListener("invalid", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const first = field.form?.querySelector(":is(input, textarea):invalid");
    if (field !== first) return event.preventDefault();
    for (let box = field.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
    if (stepOf(field)) goToStep(stepOf(field));
  }, true);
  on("reset", "[data-stepped]", () => setTimeout(() => goToStep(1, "replaceState")));
  addEventListener("popstate", () => goToStep(wanted()));
  showStep();
}
