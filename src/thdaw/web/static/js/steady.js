// Others can change the GM's cues, a question or a panel at any moment. The call stays where it is, and
// a button that has moved, or taken another's place, cannot be pressed until it has been seen.

import { all, byId } from "./page.js";

const BREATH = 0.8;
const NO_MOVE = 4;

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * @param {Element} one
 * @param {Element} other
 */
const isForAnother = (one, other) => one.matches("#fates *") || one.getAttribute("formaction") !== other.getAttribute("formaction");

/**
 * @param {HTMLElement} button
 * @param {number} breaths
 */
function waitToBeSeen(button, breaths) {
  const seconds = document.documentElement.style.getPropertyValue("--breath") || String(BREATH);
  button.animate({ pointerEvents: ["none", "none"], opacity: [0.45, 0.45, 0.45, 1] }, breaths * parseFloat(seconds) * 1000);
}

/**
 * Called before these buttons may move. Returns what to do once they have.
 * @param {() => HTMLElement[]} buttons
 * @param {boolean} byOthers
 */
export function guard(buttons, byOthers) {
  const places = () => new Map(buttons().map((button) => [button, button.getBoundingClientRect()]));
  const before = places();
  const wasDrawing = [...before.keys()].some((button) => button.matches(".draw"));
  return () => {
    for (const [button, now] of places()) {
      // Nobody else is there to press it, so it waits only where another character's was.
      if (button.matches(".draw.primary") && (before.has(button) || !wasDrawing)) continue;
      const was = before.get(button);
      if (was && Math.max(Math.abs(now.top - was.top), Math.abs(now.left - was.left)) <= NO_MOVE) continue;
      // A finger may be on its way to the button that was there, or come down again where one character's looks like another's.
      const usurps = [...before].some(([other, place]) => other !== button && overlap(place, now) && (byOthers || isForAnother(button, other)));
      if (was || usurps) waitToBeSeen(button, usurps ? 2 : 1);
    }
  };
}

/**
 * Called before an update is put on the page. Returns what to do once that has been laid out.
 * @param {import("./updates.js").Update} update
 */
export function holdSteady({ fragments, answer }) {
  if ("cues" in fragments || "call" in fragments) {
    const cues = byId("cues");
    // A new scene or another call takes the room that it needs, and so does what the GM has asked for.
    const anew = "stage" in fragments || "call" in fragments;
    if (anew || answer || document.querySelector(".shield")) cues.style.removeProperty("--held");
    else cues.style.setProperty("--held", `${cues.getBoundingClientRect().height}px`);
  } else if (!("prompt" in fragments || ("said" in fragments && document.querySelector("#aim button")))) return;
  return guard(() => all(document, "#aim button, #cues button, .gm #turn .draw, .answerers label, #dock #prompt .answers > button:not([data-spared~=others] .unpicked *)"), !answer);
}

/** On a laptop they lie over the foot of the story, which must be able to scroll clear of them. */
export function makeRoomForCues() {
  const [log] = all(document, ".play-page .log");
  if (!log) return;
  // The room that they held was measured before the phone was turned.
  matchMedia("(orientation: landscape)").addEventListener("change", () => byId("cues").style.removeProperty("--held"));
  new ResizeObserver(() => log.style.setProperty("--covered", `${byId("cues").offsetHeight}px`)).observe(byId("cues"));
}
