// Parts of a page outside any table that keep themselves up to date, such as how sharing stands.

import { morphChildren } from "./morph.js";
import { all, ask, parse, pause } from "./page.js";

const BETWEEN = 1000;
// A stopped table is read from the disk for each question.
const WHILE_STOPPED = 3000;

/**
 * On the page of a table that a damaged move has stopped, until the GM goes on or deletes it.
 * @param {HTMLElement} page
 */
async function waitForPlay(page) {
  for (;;) {
    await pause(WHILE_STOPPED);
    const response = document.hidden ? null : await ask(page.dataset.stopped ?? "").catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (answer?.stopped === false || answer?.code === "bad_token") return location.reload();
  }
}

export function keepRefreshing() {
  all(document, "[data-stopped]").forEach(waitForPlay);
  all(document, "[data-refresh]").forEach(async (part) => {
    for (;;) {
      await pause(BETWEEN);
      const response = document.hidden ? null : await ask(part.dataset.refresh ?? "").catch(() => null);
      const html = response?.ok && (await response.text().catch(() => ""));
      if (html) morphChildren(part, parse(html));
    }
  });
}
