// The sheet that opens over a page, for a rule, a link or one of the GM's forms.

import { all, ask, byId, on, reasonOf, stock, toast } from "./page.js";

const LONG_ABSENCE = 6 * 3600 * 1000;

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));

/** @param {string} html */
export function showPanel(html) {
  toast("");
  byId("panel-body").innerHTML = html;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) all(dialog, "[data-close]")[0].focus();
}

export function closePanel() {
  dialog.close();
}

/** @param {string} url */
async function openPanel(url) {
  const response = await ask(url).catch(() => null);
  if (response?.ok) showPanel(await response.text());
  else toast(await reasonOf(response));
}

export function watchPanels() {
  on("click", "a[data-panel]", (link, event) => {
    event.preventDefault();
    openPanel(link.getAttribute("href") ?? "");
  });
  on("click", "[data-close], dialog a[href*='/rules#']", closePanel);
  dialog.addEventListener("click", (event) => event.target === dialog && closePanel());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    toast("");
    byId("panel-body").replaceChildren();
  });
  on("click", "[data-copy]", (button) => {
    button.parentElement?.querySelector("input")?.select();
    // The clipboard's own interface needs a secure context, which a table on the Wi-Fi is not.
    if (document.execCommand("copy")) toast(stock("copied"), true);
  });
}

/** Opens "Last time" for someone who has been away. */
export function recallLastTime() {
  if (!document.body.dataset.live) return;
  const key = `visit ${document.body.dataset.live.split("/live")[0]}`;
  const arrive = () => {
    const last = Number(localStorage.getItem(key) ?? Date.now());
    const url = document.body.dataset.recap;
    if (!document.hidden && url && Date.now() - last > LONG_ABSENCE) openPanel(url);
    localStorage.setItem(key, String(Date.now()));
  };
  try {
    arrive();
    document.addEventListener("visibilitychange", arrive);
    addEventListener("pointerdown", () => localStorage.setItem(key, String(Date.now())));
  } catch {
    // This browser keeps nothing. The story page has the same summary.
  }
}
