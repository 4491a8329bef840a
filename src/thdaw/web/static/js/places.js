// A draft waits in its field. If that is gone, such as the panel of a line that has been struck, its writer is told.

import { fromThisSeat } from "./addresses.js";
import { fieldAt, homeless, keyOf, textFields } from "./fields.js";
import { drafts } from "./kept.js";
import { tellOfRefusals } from "./outage.js";
import { all, ask, byId, parse, refusalIn } from "./page.js";

// Each look is a request, so while play goes on only fresh drafts get one, and not after every move.
const FRESH = 3600 * 1000;
const BETWEEN = 3_000;

let timer = 0;
let checkedAt = "";

/**
 * Empty for a field that needs no looking for: it has no seat or no address.
 * A form that comes and goes with play says in `data-returns` where to ask whether it will be back.
 * @param {import("./fields.js").Field} field
 */
export function placeOf(field) {
  if (!document.body.dataset.seat?.startsWith("seat=")) return "";
  return field.form?.dataset.returns ?? field.closest("dialog")?.dataset.address ?? location.pathname + location.search;
}

/**
 * Which keys have a field there with a button to send it, or a form that will be back. Null if the table did not say.
 * @param {string} place
 * @returns {Promise<((key: string) => boolean) | null>}
 */
async function homesAt(place) {
  const url = fromThisSeat(place);
  // Asking as a character would count as the GM's look at their hand.
  url.searchParams.delete("as");
  const response = await ask(url).catch(() => null);
  if (!response?.ok) return [403, 404].includes(response?.status ?? 0) && (await refusalIn(response)) ? () => false : null;
  const html = await response.text().catch(() => null);
  if (html === null) return null;
  const page = parse(html);
  const keys = textFields(page).filter((each) => each.form?.querySelector("button:not([type=button])")).map(keyOf);
  const away = all(page, "[data-away]").map((each) => `${each.dataset.away} `);
  return (key) => keys.includes(key) || away.some((form) => key.startsWith(form));
}

async function checkPlaces(lifetime = Infinity) {
  checkedAt = document.body.dataset.stamp ?? "";
  const due = [...drafts].filter(([key, draft]) => draft.place && Date.now() - draft.at < lifetime && !fieldAt(key));
  for (const key of homeless) if (!drafts.has(key)) homeless.delete(key);
  for (const place of new Set(due.map(([, draft]) => draft.place ?? ""))) {
    const hasHome = await homesAt(place);
    for (const [key] of hasHome ? due.filter(([, draft]) => draft.place === place) : []) {
      homeless[hasHome?.(key) ? "delete" : "add"](key);
    }
  }
  tellOfRefusals();
}

/** After a change to the page, which may have brought a field back or taken one away. */
export function checkPlacesSoon() {
  if (homeless.size) tellOfRefusals();
  if (timer || checkedAt === (document.body.dataset.stamp ?? "")) return;
  timer = setTimeout(() => checkPlaces(FRESH).finally(() => (timer = 0)), BETWEEN);
}

export function watchPlaces() {
  // By then the panel has been emptied.
  byId("panel").addEventListener("close", () => setTimeout(checkPlaces));
  checkPlaces();
}
