// Raised hands that do not all fit are folded to a row each, the last first. A tap on a row's words opens it, or folds it again.

import { all, byId, on } from "./page.js";
import { guard } from "./steady.js";

let opened = "";

export function foldHands() {
  const [cues, hands] = [byId("cues"), all(document, "#raised > .cue")];
  if (!hands.length) return;
  // They also leave room to narrate an outcome, above the next scene.
  const needed = cues.querySelector(".prepared") ? "#fates, #raised, #raised + .prepared > .head, .onward" : "#fates, #raised";
  const { paddingTop, paddingBottom } = getComputedStyle(cues);
  const padding = parseFloat(paddingTop) + parseFloat(paddingBottom);
  const height = () => all(cues, needed).reduce((sum, each) => sum + each.getBoundingClientRect().height, padding);
  for (const hand of hands) {
    hand.classList.remove("folded");
    all(hand, ".unfold")[0].ariaExpanded = String(hand.dataset.entry === opened);
  }
  for (const hand of hands.reverse().filter((each) => each.dataset.entry !== opened)) {
    if (height() <= cues.getBoundingClientRect().height + 0.5) return;
    hand.classList.add("folded");
  }
}

export function watchHands() {
  on("click", "#raised .unfold", (button) => {
    const hand = /** @type {HTMLElement} */ (button.parentElement);
    const settle = guard(() => all(document, "#cues button"), true);
    opened = opened === hand.dataset.entry ? "" : (hand.dataset.entry ?? "");
    foldHands();
    (opened ? hand : byId("raised")).scrollIntoView({ block: "nearest" });
    settle();
  });
}
