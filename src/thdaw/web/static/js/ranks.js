// With a real deck, the pad of ranks lies over other buttons, so a second tap on its suit closes it.

import { on } from "./page.js";

const SUIT = ".picker [name=picking]";

export function watchRanks() {
  // A radio is already checked when its click is heard. Only a first tap is followed by `change`.
  let changed = false;
  on("change", SUIT, () => (changed = true));
  on("click", SUIT, (radio) => {
    changed = false;
    setTimeout(() => {
      if (!changed) /** @type {HTMLInputElement} */ (radio).checked = false;
    });
  });
}
