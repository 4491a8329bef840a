// When the table waits for this seat, a tab in the background says so, and a phone buzzes.

import { byId } from "./page.js";

const BUZZ = [120, 80, 120];
const title = document.title;
/** @type {boolean | undefined} */
let awaited;

function retitle() {
  const wanted = awaited && document.hidden ? `● ${byId("news").dataset.yourMove} ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
}
document.addEventListener("visibilitychange", retitle);

/**
 * Returns whether the wait has just begun.
 * @param {boolean} now
 */
export function setAwaited(now) {
  const begins = now && awaited === false;
  awaited = now;
  retitle();
  // Browsers allow it only once the page has been touched, and complain otherwise.
  const allowed = navigator.userActivation?.hasBeenActive ?? true;
  if (begins && allowed && document.documentElement.dataset.buzz === "on") navigator.vibrate?.(BUZZ);
  return begins;
}
