// A browser reads a card's picture when it first needs it, which would hold up that card's draw.

import { pause } from "./page.js";

const SUITS = ["clubs", "hearts", "spades", "diamonds"];
const RANKS = "2 3 4 5 6 7 8 9 10 A J Q K".split(" ");
// The page's own start comes first. Then a few at a time, so that no tap waits for them all.
const SETTLING = 2_000;
const BETWEEN = 100;

export async function readCardArt() {
  if (!document.getElementById("felt")) return;
  await pause(SETTLING);
  for (const rank of RANKS) {
    const cards = SUITS.map((suit) => Object.assign(document.createElement("span"), { className: `card ${suit} r${rank}` }));
    const aside = Object.assign(document.createElement("div"), { className: "unseen" });
    document.body.appendChild(aside).append(...cards);
    // Working out their style is what reads them.
    getComputedStyle(cards[0]).color;
    aside.remove();
    await pause(BETWEEN);
  }
}
