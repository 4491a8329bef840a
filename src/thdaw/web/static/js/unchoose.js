// A second tap takes back a choice that stands in the way of other buttons: a real deck's suit, whose
// pad of ranks lies over them, and a way to finish a Target, which dims the scene's approaches.

import { on } from "./page.js";

export const FINISH = ".call .finish input";
export const MAY_BE_UNCHOSEN = `.picker [name=picking], ${FINISH}`;

/** @param {HTMLElement} radio */
export function unchoose(radio) {
  /** @type {HTMLInputElement} */ (radio).checked = false;
  radio.dispatchEvent(new Event("change", { bubbles: true }));
}

export function watchUnchoosing() {
  // A radio is already checked when its click is heard. Only a first tap is followed by `change`.
  let changed = false;
  on("change", MAY_BE_UNCHOSEN, () => (changed = true));
  on("click", MAY_BE_UNCHOSEN, (radio) => {
    changed = false;
    setTimeout(() => changed || unchoose(radio));
  });
}
