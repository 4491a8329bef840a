// A part of a live page that is too slow to come with a move. It is asked for once it appears.

import { fromThisSeat } from "./addresses.js";
import { all, ask } from "./page.js";

/** @type {WeakSet<Element>} */
const asked = new WeakSet();

/** @param {boolean} [again] Also those that the page has. */
export function fetchParts(again) {
  all(document, "[data-fetched]").forEach(async (part) => {
    if (asked.has(part) && !again) return;
    asked.add(part);
    const response = await ask(fromThisSeat(part.dataset.fetched ?? "")).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => null) : null;
    // The next update tries again.
    if (html === null) asked.delete(part);
    else part.innerHTML = html;
  });
}
