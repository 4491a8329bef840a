// Nobody should come to finish a Target by a slip, or by a choice left over from another scene.

import { all, on } from "./page.js";
import { FINISH, unchoose } from "./unchoose.js";

export function guardFinishing() {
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
