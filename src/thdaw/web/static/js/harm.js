// Facing Fate is a second form under Harm's, and takes over who was ticked there and for what cause.

import { all, on } from "./page.js";

export function watchVictims() {
  on("change", "#panel [name=characters]", () => {
    const victim = all(document, "#panel [name=characters]:checked")[0]?.getAttribute("value");
    for (const choice of /** @type {HTMLInputElement[]} */ (all(document, "#panel details [name=character]"))) {
      choice.checked = choice.value === victim;
    }
  });
  on("change", "#panel [name=cause]:not(details *)", (above) => {
    const [below] = /** @type {HTMLSelectElement[]} */ (all(document, "#panel details [name=cause]"));
    below.value = /** @type {HTMLSelectElement} */ (above).value;
    // Its warning of who is immune follows it.
    below.dispatchEvent(new Event("change", { bubbles: true }));
  });
}
