// A GM who answers for several characters may be shown one at a time, and then only the one they pick.
// Nobody takes the place of one who has answered, for a finger may be on its way there.

import { all, byId, on } from "./page.js";

/** The question for which they have been shown so. Each has an element of its own. */
let oneAtATime = /** @type {HTMLElement | undefined} */ (undefined);

/** Returns whether they stay one at a time, however much room there is now. */
export function showPicked() {
  const [answerers] = all(byId("prompt"), ".answerers");
  if (!answerers) return false;
  const tabs = /** @type {HTMLInputElement[]} */ (all(answerers, "[name=answering]"));
  const mustPick = tabs.length > 1 || answerers === oneAtATime;
  for (const tab of tabs) byId(`answers-for-${tab.value}`).classList.toggle("unpicked", mustPick && !tab.checked);
  return answerers === oneAtATime;
}

/** Called once room has been made. */
export function noteOneAtATime() {
  [oneAtATime] = all(document, "[data-spared~=others] .answerers:has(.unpicked, :checked)");
}

export function watchAnswerers() {
  on("change", "[name=answering]", showPicked);
}
