// After a tap, the spot under the finger is covered for a moment, so that a second tap does nothing.

import { on, pause, remembered } from "./page.js";
import { MAY_BE_UNCHOSEN } from "./unchoose.js";

const DOUBLE_TAP = 420;
// If something else has come to be there, the reader needs time to see it.
const A_LOOK = 500;
// And more, if that would make a move.
const A_LONG_LOOK = 1100;
const LONGEST = 3_000;

/** @type {Set<HTMLElement>} */
const shields = new Set();
/** @type {MouseEvent | null} */
let lastClick = null;
addEventListener("click", (event) => (lastClick = event), true);

/** A modal panel lies above all that is outside it. */
export function raiseShields() {
  (document.querySelector("dialog[open]") ?? document.body).append(...shields);
}

/**
 * @param {number} x
 * @param {number} y
 */
function coverSpot(x, y) {
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  cover.style.translate = `${x}px ${y}px`;
  // Nor does it take the focus from a field that the first tap went to.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  shields.add(cover);
  raiseShields();
  return cover;
}

/** @param {HTMLElement} cover */
function lift(cover) {
  shields.delete(cover);
  cover.remove();
}

/**
 * @param {HTMLElement} control What has just been pressed. A key press needs no shield.
 * @param {Promise<unknown>} work What that set going.
 */
export async function shield(control, work) {
  const click = lastClick;
  if (!click?.detail || !control.contains(/** @type {Node} */ (click.target))) return;
  const cover = coverSpot(click.clientX, click.clientY);

  const meaning = () => `${control.getAttribute("value")} ${control.getAttribute("href")}`;
  const before = meaning();
  const doubleTap = pause(DOUBLE_TAP);
  await Promise.race([work, pause(LONGEST)]);
  const [look, longLook] = [pause(A_LOOK), pause(A_LONG_LOOK)];
  await doubleTap;
  const there = document.elementsFromPoint(click.clientX, click.clientY).find((each) => each !== cover);
  const other = there?.closest("button, a, label, summary, dialog");
  if (other && (other !== control || meaning() !== before)) await (other.matches("form button") ? longLook : look);
  lift(cover);
}

/** A tap that leads to another page hands its spot on to it. */
function shieldTheNextPage() {
  const spot = remembered("tapped")?.split(" ").map(Number);
  remembered("tapped", "");
  if (spot?.length === 2) {
    const cover = coverSpot(spot[0], spot[1]);
    pause(A_LOOK).then(() => lift(cover));
  }
  addEventListener("pagehide", () => {
    if (lastClick?.detail && performance.now() - lastClick.timeStamp < LONGEST) remembered("tapped", `${lastClick.clientX} ${lastClick.clientY}`);
  });
}

export function watchTaps() {
  // What unfolds can push its own button under the finger.
  on("click", "summary", (summary) => shield(summary, Promise.resolve()));
  // A second tap would take the first back.
  on("click", `[type=checkbox], ${MAY_BE_UNCHOSEN}`, (box) => shield(box.closest("label") ?? box, Promise.resolve()));
  shieldTheNextPage();
}
