// The sheet that opens over a page, for a rule, a link, a choice or one of the GM's forms.

import { fromThisSeat } from "./addresses.js";
import { restoreDrafts } from "./drafts.js";
import { morphChildren } from "./morph.js";
import { all, ask, byId, on, parse, pause, reasonOf, server, stock, toast } from "./page.js";
import { raiseShields, shield } from "./shield.js";
import { guard } from "./steady.js";

const LONG_ABSENCE = 6 * 3600 * 1000;
const SECOND_TAP = 1500;
const TWO_ROWS = 90;
const ASK_AGAIN = 1500;

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
/** The address of the panel on show, if it keeps up with the table. */
let followed = "";
let requests = 0;
let openedAt = 0;
// An open panel is an entry in the history, so that Back closes it. Taking that entry away
// again takes a moment, and nothing else may touch the history meanwhile.
let unwound = Promise.resolve();

/** Under the page's bar. Below the dock it would push every button up. */
export function placeBanner() {
  document.querySelector("body > header")?.after(...all(document, "#offline"));
}

/** A modal panel lies above all that is outside it, so what must stay in reach moves inside. */
function keepInReach() {
  if (dialog.open) {
    dialog.prepend(...all(document, "#offline"));
    dialog.append(...all(document, "#door"));
  } else {
    dialog.before(...all(document, "#door, #offline"));
    placeBanner();
  }
  raiseShields();
}

/**
 * A panel from the dock opens above the dock's buttons, so that none of its own appears under the
 * finger, and none of the dock's when it closes.
 * @param {Element | undefined} opener
 */
function keepClearOf(opener) {
  const rows = document.querySelector(".call") ? "#tools, #tray" : "#hand, #tray, #turn, #tools";
  const tops = all(document, rows).filter((row) => row.hasChildNodes() && row.getClientRects().length).map((row) => row.getBoundingClientRect().top);
  const fromDock = Boolean(opener?.closest("#hand, #tray, #turn, #tools"));
  dialog.classList.toggle("from-dock", fromDock);
  if (fromDock) dialog.style.setProperty("--clear", `${innerHeight - Math.min(...tops) + 4}px`);
}

/**
 * In a Challenge the dock is half of a small phone. A tool's form that does not fit above it goes
 * down to the tools, which puts its last button over the links to abilities, and not over Draw.
 * @param {Element | undefined} opener
 */
function makeRoomForTool(opener) {
  const tools = opener?.closest("#tools");
  // Overrule's last rows would be hidden whole behind its main button, with no sign of them.
  const bearable = dialog.querySelector(".outcomes") ? 1 : TWO_ROWS;
  if (!tools || dialog.scrollHeight - dialog.clientHeight < bearable) return;
  dialog.style.setProperty("--clear", `${innerHeight - tools.getBoundingClientRect().top + 4}px`);
}

/**
 * @param {string} html
 * @param {Element} [opener]
 */
export async function showPanel(html, address = "", opener = undefined) {
  await unwound;
  toast("");
  byId("panel-body").innerHTML = html;
  dialog.dataset.address = address;
  restoreDrafts();
  const follows = dialog.querySelector("[data-follows]")?.getAttribute("data-follows");
  followed = follows === undefined ? "" : follows || address;
  if (!dialog.open) {
    keepClearOf(opener);
    openedAt = performance.now();
    history.pushState("panel", "");
    dialog.showModal();
    keepInReach();
    makeRoomForTool(opener);
  }
  dialog.scrollTop = 0;
  if (!dialog.contains(document.activeElement)) all(dialog, "[data-close]")[0].focus();
  all(dialog, "[data-until]").forEach(closeOnceBack);
}

/**
 * A panel that says the table is closed goes when it is open again.
 * @param {HTMLElement} part
 */
async function closeOnceBack(part) {
  while (part.isConnected) {
    await pause(ASK_AGAIN);
    const response = document.hidden ? null : await ask(part.dataset.until ?? "").catch(() => null);
    if (response?.ok && !server.closed && part.isConnected) closePanel();
  }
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
  keepInReach();
  byId("panel-body").replaceChildren();
  if (history.state === "panel") {
    unwound = new Promise((resolve) => addEventListener("popstate", () => resolve(), { once: true }));
    history.back();
  }
  return unwound;
}

/**
 * @param {string} address
 * @param {Element} [opener]
 */
export async function openPanel(address, opener) {
  const request = ++requests;
  const response = await ask(fromThisSeat(address)).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (request !== requests) return;
  if (html) await showPanel(html, address, opener);
  else toast(await reasonOf(response));
}

/**
 * Fits the panel's latest form into it, around what has been typed and chosen.
 * @param {string} address
 * @param {() => boolean} isCurrent Whether it is still wanted once it has come.
 */
async function refit(address, isCurrent) {
  if (!address) return false;
  const response = await ask(fromThisSeat(address)).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  if (!html || !isCurrent()) return false;
  const settle = guard(() => all(dialog, ".clock-row > form"), true);
  morphChildren(byId("panel-body"), parse(html));
  restoreDrafts();
  settle();
  return true;
}

export function refreshPanel() {
  const address = followed;
  const stamp = document.body.dataset.stamp;
  return refit(address, () => followed === address && stamp === document.body.dataset.stamp);
}

/**
 * After a refusal. Most panels do not follow play, lest their buttons change under a finger, and
 * one that play has left behind would be refused again and again.
 */
export async function renewPanel() {
  if (followed) return refreshPanel();
  const request = requests;
  const renewed = await refit(dialog.dataset.address ?? "", () => request === requests);
  if (renewed && !dialog.contains(document.activeElement)) all(dialog, "[data-close]")[0].focus();
  return renewed;
}

export function watchPanels() {
  if (history.state === "panel") history.replaceState(null, "");
  addEventListener("popstate", () => history.state === "panel" || closePanel());
  on("click", "a[href]:not([download], [target])", (link, event) => {
    const address = link.getAttribute("href") ?? "";
    const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
    if (link.hasAttribute("data-panel")) {
      event.preventDefault();
      shield(link, openPanel(address, link));
    } else if (!(ctrlKey || metaKey || shiftKey) && (dialog.open || document.querySelector("base"))) {
      event.preventDefault();
      // The browser's own error page would take this one's place, with all that is typed on it.
      if (document.querySelector("#offline:not([hidden]) [data-stage=refused][hidden]")) return toast(stock("unreachable"));
      closePanel().then(() => location.assign(fromThisSeat(address, true)));
    }
  });
  on("click", "[data-close]", closePanel);
  // Neither a second tap on its opener, nor a drag that ends beside it, is a wish to close it.
  let pressedBeside = false;
  dialog.addEventListener("pointerdown", (event) => {
    const { bottom, right } = dialog.getBoundingClientRect();
    const onOpener = dialog.matches(".from-dock") && (event.clientY > bottom || event.clientX > right);
    pressedBeside = event.target === dialog && !(onOpener && performance.now() - openedAt < SECOND_TAP);
  });
  dialog.addEventListener("click", (event) => pressedBeside && event.target === dialog && closePanel());
  dialog.addEventListener("close", tidyUp);
  on("click", "[data-copy]", (button) => {
    button.parentElement?.querySelector("input")?.select();
    button.parentElement?.querySelector("textarea")?.select();
    // The clipboard's own interface needs a secure context, which a table on the Wi-Fi is not.
    if (document.execCommand("copy")) toast(stock("copied"), true);
  });
}

/** A newcomer is sent to the table with `choose` in its address, which counts only once. */
export function offerReadyCharacters() {
  const url = new URL(location.href);
  if (document.body.dataset.page !== "play" || !url.searchParams.has("choose")) return;
  url.searchParams.delete("choose");
  history.replaceState(null, "", url);
  openPanel("panel/ready");
}

/** Opens "Last time" for someone who has been away. */
export function recallLastTime() {
  if (!document.body.dataset.page) return;
  const key = `visit ${new URL(document.baseURI).pathname.slice(0, -1)}`;
  const arrive = () => {
    const last = Number(localStorage.getItem(key) ?? Date.now());
    const url = document.querySelector(".opening") ? "" : document.body.dataset.recap;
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
