// Files that take the server a while, fetched or sent with their progress and a way to stop.

import { fromThisSeat } from "./addresses.js";
import { newId } from "./attempts.js";
import { ask, byId, fieldsOf, on, pause, reasonOf, toast } from "./page.js";

const ASKING_EVERY = 300;
// Safari asks before it saves a file, and reads it only afterwards.
const KEEPING_A_FILE = 600_000;

/** @type {Set<string>} */
const underWay = new Set();

/** A modal panel lies above all that is outside it. */
function keepInSight() {
  (document.querySelector("dialog[open]") ?? document.body).append(byId("work"));
}

/** @param {XMLHttpRequest} request */
function newRow(request) {
  const template = /** @type {HTMLTemplateElement} */ (byId("work").querySelector("template"));
  const row = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const [label, bar, stop] = row.children;
  stop.addEventListener("click", () => request.abort());
  keepInSight();
  byId("work").append(row);
  /** @param {{status: string, done: number | null}} news */
  const show = ({ status, done }) => {
    const text = row.dataset[status] ?? "";
    if (label.textContent !== text) label.textContent = text;
    bar.setAttribute("aria-label", text);
    if (done === null) bar.removeAttribute("value");
    else bar.setAttribute("value", String(done));
  };
  return { row, show };
}

/**
 * Null once the reader has been told why not, or has stopped it. `fetch` cannot follow an upload.
 * @param {URL} url
 * @param {FormData} [upload]
 * @returns {Promise<XMLHttpRequest | null>}
 */
async function withProgress(url, upload) {
  const address = url.href;
  if (underWay.has(address)) return null;
  underWay.add(address);
  const ticket = newId();
  const request = new XMLHttpRequest();
  const { row, show } = newRow(request);
  let moving = Boolean(upload);
  /** @param {string} status */
  const transfer = (status) => (/** @type {ProgressEvent} */ event) => {
    moving = true;
    show({ status, done: event.total ? event.loaded / event.total : null });
  };
  url.searchParams.set("work", ticket);
  request.open(upload ? "POST" : "GET", url);
  request.setRequestHeader("x-thdaw", "1");
  request.setRequestHeader("accept-language", document.documentElement.lang);
  request.responseType = "blob";
  request.upload.onprogress = transfer("sending");
  request.upload.onload = () => (moving = false);
  request.onprogress = transfer("receiving");
  show({ status: upload ? "sending" : "running", done: null });
  toast("");
  const ending = new Promise((resolve) => {
    for (const type of ["load", "error", "abort"]) request.addEventListener(type, () => resolve(type));
  });
  request.send(upload);

  (async () => {
    for (await pause(ASKING_EVERY); row.isConnected; await pause(ASKING_EVERY)) {
      if (moving) continue;
      const response = await ask(`${document.documentElement.dataset.root}/work/${ticket}`).catch(() => null);
      const news = response?.ok && (await response.json().catch(() => null));
      if (news && !moving) show(news);
    }
  })();

  const ended = await ending;
  row.remove();
  underWay.delete(address);
  if (ended === "load" && request.status < 300) return request;
  if (ended !== "abort") toast(await reasonOf(new Response(request.response)));
  return null;
}

/** @param {URL} url */
async function download(url) {
  const request = await withProgress(url);
  if (!request) return;
  const name = request.getResponseHeader("content-disposition")?.match(/filename\*=UTF-8''(.+)/)?.[1];
  if (!name) return toast(await reasonOf(null));
  const href = URL.createObjectURL(request.response);
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEPING_A_FILE);
}

/** Before the other forms are watched, so that these are taken first. */
export function watchSlowWork() {
  on("click", "a[download][href^='files/']", (link, event) => {
    event.preventDefault();
    download(fromThisSeat(link.getAttribute("href") ?? ""));
  });
  on("submit", "form:not([method])", (form, event) => {
    const file = /** @type {SubmitEvent} */ (event).submitter?.getAttribute("formaction");
    if (!file?.startsWith("files/")) return;
    event.preventDefault();
    download(fromThisSeat(`${file}?${fieldsOf(/** @type {HTMLFormElement} */ (form))}`));
  });
  on("submit", "form[data-slow]", async (element, event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (element);
    const request = await withProgress(fromThisSeat(form.getAttribute("action") ?? ""), new FormData(form));
    if (!request) return;
    const answer = await new Response(request.response).json().catch(() => null);
    if (answer?.go) location.assign(answer.go);
    else toast(await reasonOf(null));
  });
  byId("panel").addEventListener("close", keepInSight);
}
