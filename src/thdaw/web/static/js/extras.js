// Whatever waits under "At stake, and more" goes out with the next Challenge, so its button shows it.

import { all, on } from "./page.js";

/** @param {HTMLInputElement | HTMLSelectElement} control */
function summaryOf(control) {
  if (control instanceof HTMLSelectElement) return control.value && control.selectedOptions[0].text;
  if (control.type === "checkbox") return control.checked ? control.labels?.[0].textContent?.trim() : "";
  if (control.type !== "number") return control.value.trim();
  const amount = Number(control.value);
  return amount ? `${amount > 0 ? "+" : "−"}${Math.abs(amount)}` : "";
}

/** They may lie over the suits, without which no difficulty can be tapped. */
export function uncoverSuits() {
  const more = /** @type {HTMLElement?} */ (document.querySelector(".call:not(:has([name=with-how]:checked)) [name=more]:checked"));
  more?.click();
}

function extras() {
  return /** @type {HTMLInputElement[]} */ (all(document, ".call .more :is(input, select):enabled:not([type=hidden])"));
}

/**
 * The form whose drafts go out when this one is sent: a raised hand's calls take the call's.
 * @param {HTMLFormElement} form
 */
export function holderOfDrafts(form) {
  return (form.matches(".calls") && /** @type {HTMLFormElement?} */ (document.querySelector(".call"))) || form;
}

export function carryExtras() {
  on("formdata", "form.calls", (_, event) => {
    // A hand asks for an action, which nobody else reacts in.
    for (const { name, value } of extras().filter((each) => each.name !== "also" && summaryOf(each))) {
      /** @type {FormDataEvent} */ (event).formData.append(name, value);
    }
  });
}

export function showExtras() {
  const place = document.querySelector("b[data-waiting]");
  if (!place) return;
  const controls = extras();
  // A number is short, and must not be the part that is cut off.
  controls.sort((a, b) => Number(b.type === "number") - Number(a.type === "number"));
  const text = controls.map(summaryOf).filter(Boolean).join(" · ");
  if (place.textContent !== text) place.textContent = text;
}
