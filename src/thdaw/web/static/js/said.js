// The latest words end on a whole line, and offer the rest if there is more.

import { makeRoom, talkIsCut } from "./room.js";

const said = document.getElementById("said");
const sideways = matchMedia("(max-height: 30rem) and (min-width: 32rem)");
const ONE_LINE = 24;

const sizes = new ResizeObserver(([{ target }]) => {
  // An observer may not resize what it watches.
  if (target.matches("#dock ol") && target.clientHeight < ONE_LINE) requestAnimationFrame(putUnderTheCards);
  said?.classList.toggle("cut", talkIsCut(document));
});

/** An observer reports once as it begins, after the layout that the page needs anyway. */
function measure() {
  sizes.disconnect();
  const lines = said?.querySelector("ol");
  if (lines) sizes.observe(lines);
}

function putUnderTheCards() {
  if (!said?.matches("#dock > *")) return;
  document.getElementById("notices")?.before(said);
  makeRoom();
}

function putAboveTheButtons() {
  if (!said?.matches(".baize > *")) return;
  document.getElementById("dock")?.prepend(said);
  makeRoom();
}

/** On its side, a player's phone has more room for them above the buttons, unless a question fills it. */
function place() {
  if (!sideways.matches || document.body.matches(".gm")) putUnderTheCards();
  else putAboveTheButtons();
  measure();
}

export function watchSaid() {
  if (!said || !document.body.matches(".play-page")) return;
  sideways.addEventListener("change", place);
  // A tap anywhere on words that are cut short opens them, but a link in them is still a link.
  said.addEventListener("click", ({ target }) => {
    const rest = /** @type {HTMLElement | null} */ (said.querySelector(".cut > .rest"));
    if (!(/** @type {Element} */ (target).closest("a, button"))) rest?.click();
  });
  new MutationObserver(place).observe(said, { childList: true, subtree: true, characterData: true });
  place();
}
