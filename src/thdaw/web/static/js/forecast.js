// The forecast's form: one request, whose lines are its progress and then its result.

import { all, ask, byId, fieldsOf, reasonOf, stock } from "./page.js";

const LAST = `forecast ${location.pathname} ${document.documentElement.lang}`;

/** @param {string} [fresh] Without one, this tab's last result, which a reload would have lost. */
function showResult(fresh) {
  let html = fresh;
  try {
    if (fresh) sessionStorage.setItem(LAST, fresh);
    else html = sessionStorage.getItem(LAST) ?? "";
  } catch {
    // This browser keeps nothing, and the same seed gives the same result again.
  }
  byId("forecast-result").innerHTML = html ?? "";
  byId("forecast-earlier").hidden = Boolean(fresh) || !html;
}

/**
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal
 */
async function run(form, signal) {
  const progress = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const status = byId("forecast-status");
  progress.value = 0;
  const options = { method: "POST", body: fieldsOf(form), signal };
  const response = await ask(form.getAttribute("action") ?? "", options);
  if (!response.ok || !response.body) {
    status.textContent = await reasonOf(response);
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let done = false; !done; ) {
    const chunk = await reader.read();
    done = chunk.done;
    const lines = (unread + (chunk.value ?? "\n")).split("\n");
    unread = lines.pop() ?? "";
    for (const news of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      progress.value = news.done;
      if (status.textContent !== news.status) status.textContent = news.status;
      if (!news.html) continue;
      showResult(news.html);
      byId("forecast-result").scrollIntoView({ block: "start" });
    }
  }
}

export function watchForecast() {
  const form = document.getElementById("forecast");
  if (!(form instanceof HTMLFormElement)) return;
  showResult();
  let running = new AbortController();
  /** @param {boolean} shown */
  const showProgress = (shown) => all(form, "progress, [data-stop]").forEach((each) => (each.hidden = !shown));
  form.querySelector("[data-stop]")?.addEventListener("click", () => running.abort());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    running.abort();
    const mine = (running = new AbortController());
    showProgress(true);
    await run(form, mine.signal).catch(() => {
      byId("forecast-status").textContent = mine.signal.aborted ? "" : stock("unreachable");
    });
    if (mine === running) showProgress(false);
  });
}
