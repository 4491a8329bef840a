// A Reaction is something that happens to the crew, so it is never the Challenge that finishes a Target.

import { all } from "./page.js";

export function keepReactionsApart() {
  const call = document.querySelector(".call");
  if (!call) return;
  const reacting = call.querySelector(".everyone > :checked, [name=reaction]:checked") !== null;
  for (const control of /** @type {HTMLInputElement[]} */ (all(call, "[value*='&target='], [name=target]"))) {
    control.disabled = reacting;
    if (reacting && control.checked) control.checked = false;
  }
}
