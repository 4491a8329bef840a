// Where the mission's aim, its defences and the clocks go when the table has no room for them.

import { all, byId, on } from "./page.js";
import { cuts, spare } from "./sparing.js";

const [TWO_LINES, DOCK_GAPS] = [40, 12];

/** @param {HTMLElement} aim */
export const aimIsCut = (aim) => cuts(aim, ".defence, .clock, .whole");

/**
 * What the aim's row cannot hold whole goes behind one button: the defences, and then the last clocks.
 * @param {HTMLElement} table
 * @param {HTMLElement} aim
 */
export function foldAim(table, aim) {
  const [button] = all(aim, ".whole");
  const clocks = all(aim, ".foremost > :is(.clock, .inline)");
  if (!button || !aimIsCut(aim)) return;
  spare(table, "defences");
  for (let folded = 1; folded <= clocks.length && aimIsCut(aim); folded++) {
    clocks[clocks.length - folded].hidden = true;
    button.dataset.more = String(folded);
  }
}

/**
 * With no row, that button stands beside the piles for all that the row held.
 * @param {HTMLElement} aim
 */
export function countAll(aim) {
  const [[button], clocks] = [all(aim, ".whole"), all(aim, ".clock")];
  if (button && clocks.length) button.dataset.more = String(clocks.length);
  byId("piles").style.setProperty("--corner", `calc(${button?.offsetWidth ?? 0}px + 0.3rem)`);
}

/**
 * A phone on its side often has room for them above the buttons.
 * @param {HTMLElement} table
 */
export function putDefencesInTheDock(table) {
  const [dock, [shields]] = [byId("dock"), all(table, ".shields")];
  if (!shields || !table.matches("[data-spared~=defences], [data-spared~=aimless]")) return;
  // Talk takes all the room that is left there, and keeps two lines of it.
  const tops = all(dock, ":scope > *").filter((row) => row.offsetHeight).map((row) => row.offsetTop + (row.id === "said" ? row.offsetHeight - TWO_LINES : 0));
  const free = Math.min(...tops) - DOCK_GAPS;
  if (free <= 0) return;
  const copy = dock.appendChild(/** @type {HTMLElement} */ (shields.cloneNode(true)));
  if (copy.offsetHeight > free) copy.remove();
}

export function unfoldAim() {
  all(document, "#dock > .shields").forEach((copy) => copy.remove());
  all(document, "#aim [hidden]").forEach((clock) => (clock.hidden = false));
  all(document, "#aim [data-more]").forEach((button) => delete button.dataset.more);
}

export function watchAim() {
  // The aim's name or a clock's may be cut short. The GM's clock is a button, which ticks it.
  on("click", ".aim .foremost > p", () => all(document, "#aim .whole")[0]?.click());
}
