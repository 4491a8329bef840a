// What the reader is told while the table cannot be reached, or will not take something they wrote.

import { fieldAt, homeless } from "./fields.js";
import { drafts, keep, leftBehind, writtenText } from "./kept.js";
import { all, byId, on, server, stock, takeBackUnreachable } from "./page.js";
import { placeBanner, showPanel } from "./panel.js";
import { tellOfLostTap } from "./send.js";

const GRACE = 700;
// By now a tunnel that was going to come back at the same address usually has.
const LONG_OUTAGE = 12_000;
// Time enough for a phone that wakes to find its network.
const AFTER_SLEEP = 2_500;

/** @type {number[]} */
let timers = [];
/** @type {"" | "brief" | "long" | "refused"} */
let outage = "";

/** The keys of texts that were refused or have nowhere to go, whose fields are not here to show them. */
function stranded() {
  const stuck = [...drafts].filter(([key, draft]) => draft.refusal || homeless.has(key));
  return stuck.filter(([key, draft]) => draft.text.trim() && !fieldAt(key)).map(([key]) => key);
}

/** A text that nobody sent is no sign of a fault, and is not told as one. */
function whyStranded() {
  const keys = stranded();
  if (!keys.length) return "";
  return keys.some((key) => drafts.get(key)?.refusal) ? "unsaved" : "unused";
}

function tell(stage = outage) {
  outage = stage;
  const banner = document.getElementById("offline");
  if (!banner) return;
  const shown = (server.closed && ["brief", "long"].includes(stage) ? "closed" : stage) || whyStranded();
  banner.hidden = !shown;
  banner.classList.toggle("lasting", shown !== "brief");
  for (const part of all(banner, "[data-stage]")) part.hidden = !part.dataset.stage?.split(" ").includes(shown);
  all(banner, "button")[0].hidden = !stage || shown === "brief" || !writtenText();
}

export function tellOfRefusals() {
  tell();
}

/** @param {boolean} connected */
export function setConnected(connected) {
  if (connected === document.body.hasAttribute("data-connected") && (connected || timers.length)) return;
  timers.forEach(clearTimeout);
  timers = connected ? [] : [setTimeout(tell, GRACE, "brief"), setTimeout(tell, LONG_OUTAGE, "long")];
  if (connected) {
    tell("");
    takeBackUnreachable();
    tellOfLostTap();
  }
  document.body.toggleAttribute("data-connected", connected);
}

/** A page that slept heard no goodbye, and its table may have been gone for hours. */
export function wokeUp() {
  timers.push(setTimeout(tell, AFTER_SLEEP, "long"));
}

/** The table itself says that this seat no longer opens it. A reload says why, but hides the text. */
export function turnedAway() {
  if (!writtenText()) return location.reload();
  timers.forEach(clearTimeout);
  document.body.removeAttribute("data-connected");
  tell("refused");
}

/** On a page that says a table is closed to this browser: what was written there and never sent. */
function offerLeftBehind() {
  const place = document.getElementById("left-behind");
  const text = place && leftBehind();
  if (!text) return;
  /** @type {HTMLTextAreaElement} */ (all(place, "textarea")[0]).value = text;
  place.hidden = false;
}

export function watchOutages() {
  offerLeftBehind();
  placeBanner();
  on("input", "body", () => outage && tell());
  on("click", "#offline button", async () => {
    const refused = outage ? [] : stranded().map((key) => drafts.get(key));
    await showPanel(byId("unsent").innerHTML, "unsent");
    const panel = byId("panel");
    /** @type {HTMLTextAreaElement} */ (all(panel, "textarea")[0]).value = writtenText((each) => outage || refused.includes(each));
    all(panel, "[data-reason]")[0].textContent = [...new Set(refused.map((each) => each?.refusal ?? stock("homeless")))].join(" ");
    all(panel, "button[data-discard]")[0].hidden = Boolean(outage);
  });
  on("click", "button[data-discard]", () => {
    stranded().forEach((key) => keep(key, null));
    tell();
  });
}
