// A GM who answers for several characters may be shown one at a time: the first, until another is picked.
// When that one's player answers, nobody takes the place by themselves, for a finger may be on its way there.

import { all, byId, on } from "./page.js";

let shown = "";
/** The steps of play at which they were shown, and at which the GM last answered. */
let [shownAt, answeredAt] = ["", ""];
let mustPick = false;

const tabs = () => /** @type {HTMLInputElement[]} */ (all(byId("prompt"), "[name=answering]"));

/** Returns whether it is for the GM to pick, however much room there is. */
export function pickAnswerer() {
  const asked = tabs();
  if (!asked.length) mustPick = false;
  else if (shown && !asked.some((each) => each.value === shown)) mustPick = answeredAt !== shownAt;
  const picked = asked.find((each) => each.checked) ?? (mustPick ? null : asked[0]);
  for (const tab of asked) {
    tab.checked = tab === picked;
    byId(`answers-for-${tab.value}`).classList.toggle("unpicked", !tab.checked);
  }
  return mustPick;
}

/** Called once room has been made. */
export function noteWhoIsShown() {
  const asked = tabs();
  const isAlone = asked.length === 1 || byId("dock").matches("[data-spared~=others]");
  shown = (isAlone && asked.find((each) => each.checked)?.value) || "";
  shownAt = document.body.dataset.playStep ?? "";
}

export function watchAnswerers() {
  on("submit", ".answerer", () => (answeredAt = shownAt));
  on("change", "[name=answering]", () => {
    pickAnswerer();
    noteWhoIsShown();
  });
}
