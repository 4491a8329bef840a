// Parts of a page outside any table that keep themselves up to date, such as how sharing stands.

import { morphChildren } from "./morph.js";
import { all, ask, parse, pause } from "./page.js";

const BETWEEN = 1000;

export function keepRefreshing() {
  all(document, "[data-refresh]").forEach(async (part) => {
    for (;;) {
      await pause(BETWEEN);
      const response = document.hidden ? null : await ask(part.dataset.refresh ?? "").catch(() => null);
      const html = response?.ok && (await response.text().catch(() => ""));
      if (html) morphChildren(part, parse(html));
    }
  });
}
