// Puts a message from the server on the page: regions, words for a screen reader, and a sound.

import { refreshForms } from "./forms.js";
import { morph } from "./morph.js";
import { byId, parse } from "./page.js";
import { play } from "./sound.js";

/** @typedef {{type: string, stamp: string, regions: string[], news: string[], cue: string?}} Update */

const LONGEST_TAP = 800;
const KEPT_NEWS = 30;

/** @type {Update[]} */
const held = [];
let tapTimer = 0;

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

/** @param {Update} update */
function apply(update) {
  const focused = document.activeElement;
  for (const html of update.regions) {
    const fresh = /** @type {Element} */ (parse(html).firstElementChild);
    morph(byId(fresh.id), fresh);
  }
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
    if (!focused?.matches("input, textarea")) document.getElementById("scroller")?.scrollTo(0, 0);
  }
  document.body.dataset.stamp = update.stamp;
}
