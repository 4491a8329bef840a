// A draft waits in its field. If that is gone, such as the panel of a line that has been struck, its writer is told.

import { fromThisSeat } from "./addresses.js";
import { fieldAt, homeless, keyOf, textFields } from "./fields.js";
import { drafts } from "./kept.js";
import { tellOfRefusals } from "./outage.js";
import { ask, byId, parse, refusalIn } from "./page.js";

// Each look is a request, so while play goes on only fresh drafts get one, and not after every move.
const FRESH = 3600 * 1000;
const BETWEEN = 3_000;

let timer = 0;
let checkedAt = "";

/**
 * Empty for a field that needs no looking for: it has no seat or no address, or says that it returns.
 * @param {import("./fields.js").Field} field
 */
export function placeOf(field) {
  if (!document.body.dataset.seat?.startsWith("seat=") || field.closest("[data-returns]")) return "";
  return field.closest("dialog")?.dataset.address ?? location.pathname + location.search;
}

/**
 * The keys of the fields there that have a button to send them. Null if the table did not say.
 * @param {string} place
 */
async function keysAt(place) {
  const url = fromThisSeat(place);
  // Asking as a character would count as the GM's look at their hand.
  url.searchParams.delete("as");
  const response = await ask(url).catch(() => null);
  if (!response?.ok) return [403, 404].includes(response?.status ?? 0) && (await refusalIn(response)) ? [] : null;
  const html = await response.text().catch(() => null);
  const fields = html === null ? null : textFields(parse(html));
  return fields && fields.filter((each) => each.form?.querySelector("button:not([type=button])")).map(keyOf);
}

async function checkPlaces(lifetime = Infinity) {
  checkedAt = document.body.dataset.stamp ?? "";
  const due = [...drafts].filter(([key, draft]) => draft.place && Date.now() - draft.at < lifetime && !fieldAt(key));
  for (const key of homeless) if (!drafts.has(key)) homeless.delete(key);
  for (const place of new Set(due.map(([, draft]) => draft.place ?? ""))) {
    const keys = await keysAt(place);
    for (const [key] of keys ? due.filter(([, draft]) => draft.place === place) : []) {
      homeless[keys?.includes(key) ? "delete" : "add"](key);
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
