// What is said twice or a tap away gives way, a step at a time, until the answers and the cards are
// in sight. Too much can share a phone for a style sheet to foresee it, so here it is measured.
// The steps themselves are in 18-room.css.

import { aimIsCut, countAll, foldAim, putDefencesInTheDock, unfoldAim, watchAim } from "./aim.js";
import { noteOneAtATime, showPicked, watchAnswerers } from "./answerers.js";
import { foldHands, watchHands } from "./hands.js";
import { markMoreCues } from "./more.js";
import { all, byId } from "./page.js";
import { cuts, spare } from "./sparing.js";

/** Each step, and the height in rem that the cards or the scene must have for it to be left out. */
const OF_A_VERDICT = { clocks: 4, details: 3.3, aim: 3, stake: 3.6, cards: 0, notice: 0, heading: 0, row: 0, aimless: 0 };
const OF_A_CHALLENGE = { clocks: 4.6, details: 4, twice: 4, notice: 3.3, aim: 3.3, meter: 0, aimless: 0, stake: 0 };
/** On a low table the aim's row would leave the cards too small to read. */
const OF_A_LOW_CHALLENGE = { clocks: 4.6, details: 4, twice: 4, notice: 3.3, aim: 3.3, aimless: 3.3, meter: 0, stake: 0 };
/** The question and its answer matter more than the cards or the die. */
const OF_AN_OMEN = { clocks: 3.3, aim: 2.8, notice: 0, heading: 0, beside: 0, aimless: 0 };
/** The oracle's heading says that it is a house rule. */
const OF_A_DIE = { notice: 0, beside: 2.4, clocks: 0, aim: 0, aimless: 0, heading: 0 };
/** The GM is asked to agree to these words, so all of them are to be seen. */
const OF_FATES_TERMS = { talk: 0, terms: 0, clocks: 0, aim: 0, notice: 0, aimless: 0, meter: 0, heading: 0 };
const OF_THE_REST = { clocks: 7, notice: 4.5, aim: 3.3, aimless: 0, face: 0 };
const OF_THE_DOCK = ["ways", "others", "gaps", "low", "lower", "tray", "turn", "answers", "cues", "hints", "question", "later"];

const baize = /** @type {HTMLElement | null} */ (document.querySelector(".play-page .baize"));
/** The dock is under the table, and takes its room. */
const isLow = matchMedia("(min-height: 30.01rem) and (max-height: 47.99rem) and (max-width: 59.99rem)");
let due = false;
let measuredAt = 0;

const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * It is stacked from the bottom. A laptop's cues lie beside it.
 * @param {HTMLElement} dock
 */
const spills = (dock) => all(dock, ":scope > *").some((row) => row.offsetTop < 0 && row.offsetLeft < dock.offsetWidth);

function makeRoomForAnswers() {
  const dock = byId("dock");
  if (showPicked()) spare(dock, "others");
  for (const step of OF_THE_DOCK) {
    if (!cuts(byId("prompt"), ".question, .explained, .answers, .dice, .secondary") && !spills(dock)) return;
    spare(dock, step);
  }
}

/**
 * @param {HTMLElement} table
 * @param {number} rems
 */
function middleHas(table, rems) {
  const [middle] = all(table, ".spread, .loose, .still, #stage > :not(.backdrop)");
  if (!middle) return true;
  // Talk and an urgent notice stay in sight by lying over the foot of the table.
  const foot = all(table, "#said, #notices > .notice").reduce((y, each) => y - each.offsetHeight, table.getBoundingClientRect().bottom);
  const isClear = [middle, ...all(table, "#felt > *, #meter")].every((each) => each.getBoundingClientRect().bottom <= foot + 1);
  const termsAreCut = table.matches(".with-heading") && all(middle, ".texts").some((each) => each.scrollHeight > each.clientHeight);
  return isClear && !termsAreCut && middle.offsetHeight >= rems * rem();
}

/**
 * What does not fit has gone to further columns, out of sight.
 * @param {ParentNode} place
 */
export const talkIsCut = (place) => all(place, "#said ol").some((lines) => lines.scrollWidth > lines.clientWidth + 1);

/** @param {HTMLElement} table */
function stepsOf(table) {
  if (table.matches(".with-title.with-verdict")) return OF_A_VERDICT;
  if (table.matches(".with-title")) return table.offsetHeight > 17 * rem() ? OF_A_CHALLENGE : OF_A_LOW_CHALLENGE;
  if (table.matches(".with-die")) return OF_A_DIE;
  if (table.matches(".with-cards")) return OF_AN_OMEN;
  return table.matches(".with-heading") ? OF_FATES_TERMS : OF_THE_REST;
}

/** @param {HTMLElement} table */
function makeRoomForCards(table) {
  const [aim] = all(table, ".aim");
  const isCut = () => Boolean(aim) && aimIsCut(aim);
  // What came of the cards is now told in words.
  const talkNeedsIt = () => table.matches(".with-verdict") && talkIsCut(table);
  /** @type {Record<string, () => boolean>} */
  const isDueAnyway = { clocks: isCut, aim: isCut, stake: talkNeedsIt, cards: talkNeedsIt };
  // A low table has no row for an aim alone while cards lie on it.
  if (aim && !aim.offsetHeight) {
    spare(table, "aimless");
    countAll(aim);
  }
  const steps = stepsOf(table);
  for (const [step, rems] of Object.entries(steps)) {
    if (middleHas(table, rems) && !isDueAnyway[step]?.()) continue;
    if (step === "twice" && !document.querySelector("#turn .chance")) continue;
    const [before, mayWrap] = [table.dataset.spared ?? "", step === "clocks" && middleHas(table, steps.aim) && !isCut()];
    spare(table, step);
    // Clocks that one row cannot hold keep their two, sooner than go behind a button with the defences.
    if (mayWrap && isCut()) table.dataset.spared = before;
    if (step === "aim" && aim) foldAim(table, aim);
    if (step === "aimless" && aim) countAll(aim);
  }
}

function measure() {
  due = false;
  if (!baize) return;
  for (const box of [baize, byId("dock")]) delete box.dataset.spared;
  unfoldAim();
  // The GM's note gives way to a result, and to the defences. If that were measured, a line of talk would move the call.
  if (isLow.matches && baize.matches(".with-cards, .with-die, .with-verdict")) spare(byId("dock"), "note");
  if (isLow.matches && baize.querySelector(".has-defences")) spare(byId("dock"), "ways lines hands");
  makeRoomForAnswers();
  if (!middleHas(baize, baize.matches(".with-cards") ? 2.6 : 7)) spare(byId("dock"), "long-cues");
  if (all(document, "#fates").some((rows) => rows.offsetHeight > byId("cues").offsetHeight)) spare(byId("dock"), "fates");
  makeRoomForCards(baize);
  // With nothing left to spare on the table, the dock gives up what it can.
  for (const step of isLow.matches && baize.matches(".with-cards, .with-die, .with-heading") ? OF_THE_DOCK : []) {
    if (middleHas(baize, 0)) break;
    spare(byId("dock"), step);
  }
  noteOneAtATime();
  putDefencesInTheDock(baize);
  foldHands();
  markMoreCues();
  measuredAt = baize.offsetHeight;
}

/** Just before the next frame, which needs the page laid out in any case. */
export function makeRoom() {
  if (baize && !due) requestAnimationFrame(measure);
  due = true;
}

export function watchRoom() {
  if (!baize) return;
  watchAim();
  watchHands();
  watchAnswerers();
  // An observer may not resize what it watches, and the dock's steps resize the table.
  new ResizeObserver(measure).observe(/** @type {HTMLElement} */ (baize.closest("main")));
  new ResizeObserver(() => baize.offsetHeight === measuredAt || makeRoom()).observe(baize);
}
