// The sheet that opens over a page, for a rule, a link, a choice or one of the GM's forms.

import { fromThisSeat } from "./addresses.js";
import { morphChildren } from "./morph.js";
import { all, ask, byId, on, parse, reasonOf, stock, toast } from "./page.js";
import { raiseShields, shield } from "./shield.js";

const LONG_ABSENCE = 6 * 3600 * 1000;

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
/** The address of the panel on show, if it keeps up with the table. */
let followed = "";
let requests = 0;
// An open panel is an entry in the history, so that Back closes it. Taking that entry away
// again takes a moment, and nothing else may touch the history meanwhile.
let unwound = Promise.resolve();

/** @param {string} html */
export async function showPanel(html, address = "") {
  await unwound;
  toast("");
  byId("panel-body").innerHTML = html;
  followed = dialog.querySelector("[data-follows]") ? address : "";
  if (!dialog.open) {
    history.pushState("panel", "");
    dialog.showModal();
    raiseShields();
  }
  dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) all(dialog, "[data-close]")[0].focus();
}

/** Resolves once the history is as it was before the panel opened. */
export function closePanel() {
  if (!dialog.open) return unwound;
  dialog.close();
  return tidyUp();
}

function tidyUp() {
  if (dialog.open || !byId("panel-body").hasChildNodes()) return unwound;
  followed = "";
  requests += 1;
  toast("");
  raiseShields();
  byId("panel-body").replaceChildren();
  if (history.state === "panel") {
    unwound = new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
    history.back();
  }
  return unwound;
}

/** @param {string} address */
async function openPanel(address) {
  const request = ++requests;
  const response = await ask(fromThisSeat(address)).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (request !== requests) return;
  if (html) await showPanel(html, address);
  else toast(await reasonOf(response));
}

export async function refreshPanel() {
  const address = followed;
  if (!address) return;
  const stamp = document.body.dataset.stamp;
  const response = await ask(fromThisSeat(address)).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  const current = followed === address && stamp === document.body.dataset.stamp;
  if (html && current) morphChildren(byId("panel-body"), parse(html));
}

export function watchPanels() {
  if (history.state === "panel") history.replaceState(null, "");
  addEventListener("popstate", () => history.state === "panel" || closePanel());
  on("click", "a[href]:not([download], [target])", (link, event) => {
    const address = link.getAttribute("href") ?? "";
    const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
    if (link.hasAttribute("data-panel")) {
      event.preventDefault();
      shield(link, openPanel(address));
    } else if (!(ctrlKey || metaKey || shiftKey) && (dialog.open || document.querySelector("base"))) {
      event.preventDefault();
      closePanel().then(() => location.assign(fromThisSeat(address)));
    }
  });
  on("click", "[data-close]", closePanel);
  // A drag that ends beside the panel, as when selecting text, is no wish to close it.
  let pressedBeside = false;
  dialog.addEventListener("pointerdown", (event) => (pressedBeside = event.target === dialog));
  dialog.addEventListener("click", (event) => pressedBeside && event.target === dialog && closePanel());
  dialog.addEventListener("close", tidyUp);
  on("click", "[data-copy]", (button) => {
    button.parentElement?.querySelector("input")?.select();
    // The clipboard's own interface needs a secure context, which a table on the Wi-Fi is not.
    if (document.execCommand("copy")) toast(stock("copied"), true);
  });
}

/** Opens "Last time" for someone who has been away. */
export function recallLastTime() {
  if (!document.body.dataset.page) return;
  const key = `visit ${new URL(document.baseURI).pathname.slice(0, -1)}`;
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
