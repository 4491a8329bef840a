// A player can change the GM's cues at any moment. The call above them stays where it is, and a
// button among them that has had to move cannot be pressed until it has been seen.

import { all, byId } from "./page.js";

const BREATH = 0.8;
const NO_MOVE = 4;

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/** @param {HTMLElement} button */
function waitToBeSeen(button) {
  const seconds = document.documentElement.style.getPropertyValue("--breath") || String(BREATH);
  button.animate({ pointerEvents: ["none", "none"], opacity: [0.45, 0.45, 0.45, 1] }, parseFloat(seconds) * 1000);
}

/**
 * Called before an update is put on the page. Returns what to do afterwards.
 * @param {import("./updates.js").Update} update
 */
export function holdSteady({ fragments, answer }) {
  if (!("cues" in fragments || "call" in fragments)) return;
  const cues = byId("cues");
  // A new scene or another call takes the room that it needs, and so does what the GM has asked for.
  const anew = "stage" in fragments || "call" in fragments;
  if (anew || answer || document.querySelector(".shield")) cues.style.removeProperty("--held");
  else cues.style.setProperty("--held", `${cues.getBoundingClientRect().height}px`);
  const before = all(cues, "button").map((button) => ({ button, top: topOf(button) }));
  return () => {
    for (const { button, top } of before) {
      if (button.isConnected && Math.abs(topOf(button) - top) > NO_MOVE) waitToBeSeen(button);
    }
  };
}
