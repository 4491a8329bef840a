// A link's token is after the `#`, so that it is in no request line and no log.

import { restoreDrafts } from "./drafts.js";
import { morphChildren } from "./morph.js";
import { all, ask, byId, on, parse, pause, refusalIn, stock, toast } from "./page.js";

const ASK_AGAIN = 1000;

/** @param {string | undefined} reason With none, it was a request that the GM did not grant. */
function turnAway(reason) {
  const step = byId("step");
  step.replaceChildren(/** @type {HTMLTemplateElement} */ (byId("turned-away")).content.cloneNode(true));
  if (!reason) return;
  all(step, "p")[0].textContent = reason;
  all(step, "button")[0].remove();
}

export async function openEntrance() {
  if (!document.getElementById("entrance")) return;
  addEventListener("hashchange", () => location.reload());
  on("click", "[data-back]", () => history.back());
  const options = { method: "POST", body: new URLSearchParams({ token: location.hash.slice(1) }) };
  for (let waiting = false; ; await pause(ASK_AGAIN)) {
    const response = await ask(location.pathname + location.search, options).catch(() => null);
    const answer = response?.ok && (await response.json().catch(() => null));
    const refusal = !answer && (await refusalIn(response));
    if (answer) {
      if (answer.go) return location.replace(answer.go);
      toast("");
      morphChildren(byId("step"), parse(answer.html));
      restoreDrafts();
      waiting = answer.ask === "wait";
      if (waiting) continue;
      all(document, "#step [data-first] [name=name]")[0]?.focus();
      return;
    }
    if (refusal && response && response.status < 429) return turnAway(waiting ? undefined : refusal.message);
    toast(refusal ? refusal.message : stock("unreachable"));
  }
}
