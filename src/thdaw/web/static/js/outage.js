// What the reader is told while the table cannot be reached. The page itself stays as it is.

import { all, byId, on } from "./page.js";
import { showPanel } from "./panel.js";

const GRACE = 700;
// By now a tunnel that was going to come back at the same address usually has.
const LONG_OUTAGE = 12_000;

/** @type {number[]} */
let timers = [];

/** All that has been typed and is not yet on the server. */
export function unsentText() {
  const fields = /** @type {HTMLInputElement[]} */ (all(document, "textarea, input:not([type], [readonly])"));
  const unsent = fields.filter((each) => each.value.trim() && each.value.trim() !== each.defaultValue.trim());
  return unsent.map((each) => each.value).join("\n\n");
}

/** @param {"" | "brief" | "long" | "refused"} stage */
function tell(stage) {
  const banner = byId("offline");
  banner.hidden = !stage;
  for (const part of all(banner, "[data-stage]")) part.hidden = part.dataset.stage !== stage;
  all(banner, "button")[0].hidden = stage === "brief" || !unsentText();
}

/** @param {boolean} connected */
export function setConnected(connected) {
  if (connected === document.body.hasAttribute("data-connected") && (connected || timers.length)) return;
  timers.forEach(clearTimeout);
  timers = connected ? [] : [setTimeout(tell, GRACE, "brief"), setTimeout(tell, LONG_OUTAGE, "long")];
  if (connected) tell("");
  document.body.toggleAttribute("data-connected", connected);
}

/** The table itself says that this seat no longer opens it. A reload says why, but loses text. */
export function turnedAway() {
  if (!unsentText()) return location.reload();
  timers.forEach(clearTimeout);
  document.body.removeAttribute("data-connected");
  tell("refused");
}

export function watchOutages() {
  on("input", "body", () => {
    const long = document.querySelector("#offline:not([hidden]) [data-stage=brief][hidden]");
    if (long) all(byId("offline"), "button")[0].hidden = !unsentText();
  });
  on("click", "#offline button", async () => {
    const text = unsentText();
    await showPanel(byId("unsent").innerHTML);
    /** @type {HTMLTextAreaElement} */ (all(byId("panel"), "textarea")[0]).value = text;
  });
}
