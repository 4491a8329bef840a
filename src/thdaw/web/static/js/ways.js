// A scene's obstacles lie side by side. Each names the next, and a tap on that name brings it in.
// The name can take the focus, or a phone would give its taps to the nearest button.

import { on, toast } from "./page.js";

export function watchWays() {
  on("click", ".ways p small", (name) => {
    name.closest("[role=group]")?.nextElementSibling?.scrollIntoView({ block: "nearest", inline: "start" });
  });
  // These let taps through until someone is picked.
  on("click", ".call:not(:has(.who :checked)) :is(.ways > div, .difficulties)", (part, { target }) => {
    if (target === part) toast(/** @type {HTMLElement} */ (part.closest(".call")).dataset.whoFirst ?? "", true);
  });
}
