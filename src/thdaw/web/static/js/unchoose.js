// A second tap takes back a choice that stands in the way of other buttons: a real deck's suit, whose
// pad of ranks lies over them, and a way to finish a Target, which dims the scene's approaches.

import { all, on } from "./page.js";

const FINISH = ".call .finish input";
export const MAY_BE_UNCHOSEN = `.picker [name=picking], ${FINISH}`;

/** @param {HTMLElement} radio */
function unchoose(radio) {
  /** @type {HTMLInputElement} */ (radio).checked = false;
  radio.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Nobody should come to finish a Target by a slip, or by a choice left over from another scene. */
function guardFinishing() {
  const takeBack = () => all(document, `${FINISH}:checked`).forEach(unchoose);
  on("keydown", ".call", (_, event) => /** @type {KeyboardEvent} */ (event).key === "Escape" && takeBack());
  on("submit", "form", (form) => form.querySelector("[name=type][value=show_dossier]") && takeBack());
  // The suits and the ways to finish are one group to a browser. Only Up and Down go between them.
  on("keydown", ".call :is(.which, .finish)", (row, event) => {
    const { key, target } = /** @type {KeyboardEvent} */ (event);
    const radios = all(row, "input");
    const [from, to] = key === "ArrowLeft" ? [0, -1] : [-1, 0];
    if (!["ArrowLeft", "ArrowRight"].includes(key) || target !== radios.at(from)) return;
    event.preventDefault();
    radios.at(to)?.focus();
    if (radios.at(to)?.matches(":not(:checked)")) radios.at(to)?.click();
  });
}

export function watchUnchoosing() {
  // A radio is already checked when its click is heard. Only a first tap is followed by `change`.
  let changed = false;
  on("change", MAY_BE_UNCHOSEN, () => (changed = true));
  on("click", MAY_BE_UNCHOSEN, (radio) => {
    changed = false;
    setTimeout(() => changed || unchoose(radio));
  });
  guardFinishing();
}
