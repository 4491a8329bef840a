// A browser reads a card's picture when it first needs it, which would hold up that card's draw.

import { pause } from "./page.js";

const SUITS = ["clubs", "hearts", "spades", "diamonds"];
// The number cards of a suit share their pictures.
const RANKS = ["2", "A", "J", "Q", "K"];
// One at a time, so that no tap waits for them all.
const BETWEEN = 30;

export async function readCardArt() {
  const cloth = document.getElementById("piles");
  for (const className of cloth ? RANKS.flatMap((rank) => SUITS.map((suit) => `card ${suit} r${rank}`)) : []) {
    await pause(BETWEEN);
    const card = Object.assign(document.createElement("span"), { className });
    cloth?.append(card);
    getComputedStyle(card).backgroundColor;
    card.remove();
  }
}
