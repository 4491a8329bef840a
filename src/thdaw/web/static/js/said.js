// The latest words end on a whole line, and offer the rest if there is more.

const said = document.getElementById("said");

/** What does not fit has gone to further columns, out of sight. */
const sizes = new ResizeObserver(([{ target }]) => {
  said?.classList.toggle("cut", target.scrollWidth > target.clientWidth + 1);
});

/** An observer reports once as it begins, after the layout that the page needs anyway. */
function measure() {
  sizes.disconnect();
  const lines = said?.querySelector("ol");
  if (lines) sizes.observe(lines);
}

/**
 * On its side, a player's phone has room for them above the buttons, and none under the cards.
 * @param {HTMLElement} words
 */
function keepWhereThereIsRoom(words) {
  const sideways = matchMedia("(max-height: 30rem) and (min-width: 32rem)");
  const place = () => {
    if (sideways.matches) document.getElementById("dock")?.prepend(words);
    else document.getElementById("notices")?.before(words);
  };
  sideways.addEventListener("change", place);
  if (sideways.matches) place();
}

export function watchSaid() {
  if (!said || !document.body.matches(".play-page")) return;
  if (!document.body.matches(".gm")) keepWhereThereIsRoom(said);
  // A tap anywhere on words that are cut short opens them, but a link in them is still a link.
  said.addEventListener("click", ({ target }) => {
    const rest = /** @type {HTMLElement | null} */ (said.querySelector(".cut > .rest"));
    if (!(/** @type {Element} */ (target).closest("a"))) rest?.click();
  });
  new MutationObserver(measure).observe(said, { childList: true, subtree: true, characterData: true });
  measure();
}
