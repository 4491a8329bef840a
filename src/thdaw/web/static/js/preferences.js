// Choices for this device. They are cookies, so that the server renders the next page to match.

import { on } from "./page.js";
import { closePanel } from "./panel.js";
import { play } from "./sound.js";

const A_YEAR = 365 * 24 * 3600;

export function watchPreferences() {
  on("change", "[data-preference]", async (element) => {
    const { name, value } = /** @type {HTMLInputElement} */ (element);
    const page = document.documentElement.dataset;
    document.cookie = `thdaw_${name}=${value}; path=${page.root || "/"}; max-age=${A_YEAR}; samesite=lax`;
    if (name === "lang") {
      await closePanel();
      const url = new URL(location.href);
      url.searchParams.delete("lang");
      history.replaceState(null, "", url);
      location.reload();
    } else {
      page[name] = value;
      if (name === "sound") play("win");
    }
  });
}
