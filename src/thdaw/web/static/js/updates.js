// Puts a message from the server on the page: fragments, words for a screen reader, and a sound.

import { setAwaited } from "./attention.js";
import { fetchParts } from "./fetched.js";
import { refreshForms } from "./forms.js";
import { morph, morphChildren } from "./morph.js";
import { byId, parse } from "./page.js";
import { refreshPanel } from "./panel.js";
import { makeRoom } from "./room.js";
import { play } from "./sound.js";
import { holdSteady } from "./steady.js";
import { showNewWhisper } from "./whispers.js";

/**
 * @typedef {object} Update
 * @property {string} type
 * @property {string} stamp
 * @property {number} since The version that the page must be at.
 * @property {number} step
 * @property {boolean} awaited
 * @property {Record<string, string>} fragments By the id of the element that each one fills.
 * @property {string[]} [entries] The log's new or changed entries, the newest first.
 * @property {string} [layout] The classes of the baize, if they have changed.
 * @property {string[]} news
 * @property {boolean} [retracted] Words that the page was sent may since have been mended or struck.
 * @property {string} cue
 * @property {import("./answers.js").Answer} [answer]
 */

const LONGEST_TAP = 800;
const KEPT_NEWS = 30;
/** A card is still edge-on after this long. */
const HEAD_START = 50;

/** @type {Update[]} */
const held = [];
let tapTimer = 0;
let cardTimer = 0;
// Asking an element how far it is scrolled would lay out the whole page.
let scrolled = false;
document.getElementById("scroller")?.addEventListener("scroll", (event) => {
  scrolled = /** @type {Element} */ (event.target).scrollTop > 0;
});

function release() {
  clearTimeout(tapTimer);
  tapTimer = 0;
  applyHeld();
}

function applyHeld() {
  clearTimeout(cardTimer);
  if (!tapTimer) held.splice(0).forEach(apply);
}

// Whoever answers a card at once answers the table as it now is.
addEventListener("keydown", applyHeld, true);
// What is under a finger stays there until the tap has landed.
addEventListener("pointerdown", () => {
  applyHeld();
  clearTimeout(tapTimer);
  tapTimer = setTimeout(release, LONGEST_TAP);
});
addEventListener("pointercancel", release);
addEventListener("click", () => setTimeout(release));

/** @param {Update} update */
export function show(update) {
  // A hidden tab's timers are slow.
  const isFree = !tapTimer && !held.length && !document.hidden;
  held.push(update);
  if (isFree && turnCard(update)) cardTimer = setTimeout(applyHeld, HEAD_START);
  else applyHeld();
}

/**
 * One more card begins to turn over before the counts and the buttons are seen to. Returns whether there was one.
 * @param {Update} update
 */
function turnCard({ fragments: { felt }, cue }) {
  if (!felt || !cue) return false;
  const [old, fresh] = [byId("felt"), parse(felt)].map((each) => each.querySelector(".spread"));
  if (old && fresh) morph(old, fresh);
  return Boolean(old && fresh);
}

/** @param {string[]} entries */
function addToLog(entries) {
  const log = byId("log");
  for (const html of [...entries].reverse()) {
    const entry = /** @type {Element} */ (parse(html).firstElementChild);
    const old = entry.id && document.getElementById(entry.id);
    if (old) morph(old, entry);
    else log.prepend(entry);
  }
  while (log.children.length > Number(log.dataset.most ?? Infinity)) log.lastElementChild?.remove();
}

/** @param {string[]} sentences */
function announce(sentences) {
  const news = byId("news");
  news.append(...sentences.map((each) => Object.assign(document.createElement("p"), { textContent: each })));
  while (news.children.length > KEPT_NEWS) news.children[0].remove();
}

/** @param {Update} update */
function apply(update) {
  const focused = document.activeElement;
  const page = document.body.dataset;
  const moved = page.stamp !== update.stamp;
  const settle = holdSteady(update);
  for (const [id, html] of Object.entries(update.fragments)) morphChildren(byId(id), parse(html));
  if (update.layout !== undefined) byId("baize").className = `baize ${update.layout}`;
  if (update.entries) addToLog(update.entries);
  page.playStep = String(update.step);
  page.stamp = update.stamp;
  refreshForms();
  if (update.retracted) byId("news").replaceChildren();
  fetchParts(update.retracted);
  showNewWhisper();
  if (moved && !update.answer?.ok) refreshPanel();

  const yourMove = setAwaited(update.awaited) ? [byId("news").dataset.yourMove ?? ""] : [];
  announce([...update.news, ...yourMove]);
  if (update.cue) play(update.cue);
  // Whoever was reading further down comes back to the cards, or to what is shown.
  if ((update.cue || "stage" in update.fragments) && scrolled && !tapTimer) byId("scroller").scrollTo(0, 0);
  makeRoom();
  // After room has been made, which may move the buttons again.
  if (settle) requestAnimationFrame(settle);
  if (focused && !focused.isConnected) document.getElementById("dock")?.focus({ preventScroll: true });
}
