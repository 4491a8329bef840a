// Under a verdict, what is said twice or a tap away gives way until the cards are in sight.
// Too much can share a phone's table for a style sheet to foresee it, so here it is measured.

import { all } from "./page.js";

/** Each step of 04-felt.css, and the height in rem that the cards must have for it to be left out. */
const OF_A_CHALLENGE = { stake: 3.6, details: 3.3, heading: 0, row: 0 };
/** The question and its answer matter more than the cards. */
const OF_FATE = { heading: 0 };

const baize = /** @type {HTMLElement | null} */ (document.querySelector(".play-page .baize"));

/**
 * @param {HTMLElement} table
 * @param {number} rems
 */
function cardsHave(table, rems) {
  const [cards] = all(table, ".spread").map((each) => each.getBoundingClientRect());
  // Talk and an urgent notice stay in sight by lying over the foot of the table.
  const foot = all(table, "#said, #notices > .notice").reduce((y, each) => y - each.offsetHeight, table.getBoundingClientRect().bottom);
  return cards.bottom <= foot + 1 && cards.height >= rems * parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** @param {HTMLElement} table */
const talkIsCut = (table) => all(table, "#said ol").some((lines) => lines.scrollWidth > lines.clientWidth + 1);

export function makeRoomForCards() {
  if (!baize) return;
  delete baize.dataset.spared;
  if (!baize.matches(".settled")) return;
  for (const [step, rems] of Object.entries(baize.matches(".with-title") ? OF_A_CHALLENGE : OF_FATE)) {
    if (cardsHave(baize, rems) && !(step === "stake" && talkIsCut(baize))) return;
    baize.dataset.spared = `${baize.dataset.spared ?? ""} ${step}`;
  }
}

export function watchRoomForCards() {
  if (baize) new ResizeObserver(makeRoomForCards).observe(baize);
}
