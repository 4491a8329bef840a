// Puts a message from the server on the page: regions, words for a screen reader, and a sound.

import { refreshForms } from "./forms.js";
import { morph } from "./morph.js";
import { byId, parse } from "./page.js";
import { play } from "./sound.js";

/** @typedef {{type: string, stamp: string, regions: Record<string, string>, news: string[], cue: string?}} Update */

const LONGEST_TAP = 800;
const KEPT_NEWS = 30;
// These wait a moment, so that a slow phone paints the card first.
const UNHURRIED = ["log", "seats", "piles"];
const A_MOMENT = 150;

/** @type {Map<string, string>} */
const later = new Map();
/** @type {Update[]} */
const held = [];
let tapTimer = 0;
// Asking an element how far it is scrolled would lay out the whole page.
let scrolled = false;
document.getElementById("scroller")?.addEventListener("scroll", (event) => {
  scrolled = /** @type {Element} */ (event.target).scrollTop > 0;
});

function release() {
  clearTimeout(tapTimer);
  tapTimer = 0;
  held.splice(0).forEach(apply);
}

// What is under a finger stays there until the tap has landed.
addEventListener("pointerdown", () => {
  clearTimeout(tapTimer);
  tapTimer = setTimeout(release, LONGEST_TAP);
});
addEventListener("pointercancel", release);
addEventListener("click", () => setTimeout(release));

/** @param {Update} update */
export function show(update) {
  if (tapTimer) held.push(update);
  else apply(update);
}

/**
 * @param {string} id
 * @param {string} html
 */
function redraw(id, html) {
  morph(byId(id), /** @type {Element} */ (parse(html).firstElementChild));
}

/** @param {Update} update */
function apply(update) {
  const focused = document.activeElement;
  for (const [id, html] of Object.entries(update.regions)) {
    if (UNHURRIED.includes(id)) later.set(id, html);
    else redraw(id, html);
  }
  setTimeout(() => {
    later.forEach((html, id) => redraw(id, html));
    later.clear();
  }, A_MOMENT);
  refreshForms();
  if (focused && !focused.isConnected) document.getElementById("dock")?.focus({ preventScroll: true });

  const news = byId("news");
  for (const sentence of update.news) {
    news.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  }
  while (news.children.length > KEPT_NEWS) news.children[0].remove();
  if (update.cue) {
    play(update.cue);
    // Whoever was reading further down comes back to the cards, unless they are writing.
    if (scrolled && !focused?.matches("input, textarea")) document.getElementById("scroller")?.scrollTo(0, 0);
  }
  document.body.dataset.stamp = update.stamp;
}
