// Facing Fate is a second form under Harm's, where whoever was ticked for harm is out of sight.

import { all, on } from "./page.js";

export function watchVictims() {
  on("change", "#panel [name=characters]", () => {
    const victim = all(document, "#panel [name=characters]:checked")[0]?.getAttribute("value");
    for (const choice of /** @type {HTMLInputElement[]} */ (all(document, "#panel details [name=character]"))) {
      choice.checked = choice.value === victim;
    }
  });
}
