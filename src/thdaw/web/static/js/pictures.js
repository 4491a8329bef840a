// A picture that is chosen, photographed, dropped or pasted: sent, and then put on what it is for.
//
// Its errand is kept apart from its form, which an update may redraw and a closing panel take away.

import { fromThisSeat } from "./addresses.js";
import { newId } from "./attempts.js";
import { all, fieldsOf, on, pause, refusalIn, stock, toast } from "./page.js";
import { postOnce } from "./send.js";
import { shield } from "./shield.js";

/** @typedef {import("./answers.js").Answer & {picture?: string}} Answer */
/** @typedef {{words: string, done?: number, wrong?: boolean, work?: AbortController}} Status */

const PICKER = "form.picture";
const FIRST_RETRY = 500;
const LONGEST_RETRY = 8_000;
// A phone drops connections without saying so. The server may have other slow work to finish first.
const SILENCE = { sending: 30_000, scaling: 180_000 };
const FIRST_BYTES = /^(\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftyp(he[iv].|m[is]f1))/s;

/** @type {Map<string, Status>} */
const statuses = new Map();
const redrawing = new MutationObserver(draw);

/** @param {Element} picker */
function keyOf(picker) {
  return String(fieldsOf(/** @type {HTMLFormElement} */ (picker)));
}

function draw() {
  for (const picker of all(document, PICKER)) {
    const status = statuses.get(keyOf(picker));
    const line = all(picker, ".upload")[0];
    const [words, bar, stop] = all(line, ":scope > *");
    if (words.textContent !== (status?.words ?? "")) words.textContent = status?.words ?? "";
    line.dataset.state = status ? (status.wrong ? "wrong" : "busy") : "";
    bar.hidden = stop.hidden = !status?.work;
    if (status?.done === undefined) bar.removeAttribute("value");
    else bar.setAttribute("value", String(status.done));
  }
}

/**
 * @param {string} key
 * @param {Status | null} status
 */
function tell(key, status) {
  if (status) statuses.set(key, status);
  else statuses.delete(key);
  if (statuses.size) redrawing.observe(document.body, { childList: true, subtree: true });
  else redrawing.disconnect();
  draw();
}

/**
 * What the server would say of it, without the wait. Empty if it may be a picture.
 * @param {File} file
 * @param {DOMStringMap} texts
 */
async function faultOf(file, texts) {
  if (file.size > Number(texts.largest)) return texts.tooLarge;
  if (!file.size) return texts.empty;
  const start = await file.slice(0, 12).arrayBuffer().catch(() => new ArrayBuffer(0));
  return FIRST_BYTES.test(String.fromCharCode(...new Uint8Array(start))) ? "" : texts.notOne;
}

/**
 * Null unless it was the table that answered. `fetch` cannot follow an upload.
 * @param {File} file
 * @param {AbortSignal} signal
 * @param {(stage: "sending" | "scaling", done?: number) => void} progress
 * @returns {Promise<Answer | null>}
 */
async function upload(file, signal, progress) {
  const request = new XMLHttpRequest();
  const stop = () => request.abort();
  let watchdog = 0;
  /** @type {typeof progress} */
  const moved = (stage, done) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(stop, SILENCE[stage]);
    progress(stage, done);
  };
  request.open("POST", fromThisSeat("pictures"));
  request.setRequestHeader("x-thdaw", "1");
  request.setRequestHeader("accept-language", document.documentElement.lang);
  request.responseType = "json";
  request.upload.onprogress = (event) => moved("sending", event.loaded / file.size);
  request.upload.onload = () => moved("scaling");
  signal.addEventListener("abort", stop);
  watchdog = setTimeout(stop, SILENCE.sending);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  clearTimeout(watchdog);
  if (request.response?.picture) return { ok: true, picture: request.response.picture };
  const refusal = await refusalIn(new Response(JSON.stringify(request.response)));
  if (refusal) return { ok: false, message: refusal.message, later: [408, 429, 503].includes(request.status) };
  // A proxy with a lower limit than the table's would refuse it for ever.
  return request.status === 413 ? { ok: false } : null;
}

/**
 * With no file, it takes the picture off. A later wish for the same picker takes an earlier one's place.
 * @param {HTMLElement} picker
 * @param {File | null} file
 */
async function change(picker, file) {
  const key = keyOf(picker);
  const texts = picker.dataset;
  const work = new AbortController();
  const { signal } = work;
  /** @param {Status | null} status */
  const show = (status) => signal.aborted || tell(key, status);
  /** @param {() => Promise<Answer | null>} attempt */
  const insist = async (attempt) => {
    for (let retry = FIRST_RETRY; !signal.aborted; retry = Math.min(retry * 2, LONGEST_RETRY)) {
      const answer = await attempt();
      if (answer && !answer.later) return answer;
      show({ words: answer?.message ?? stock("waiting"), work });
      await pause(retry);
    }
    return { ok: false };
  };
  statuses.get(key)?.work?.abort();
  show({ words: (file ? texts.sending : stock("saving")) ?? "", work });

  const fields = new URLSearchParams(`${key}&id=${newId()}`);
  const fault = file && (await faultOf(file, texts));
  /** @type {Answer} */
  let answer = { ok: !fault, message: fault ?? "" };
  if (file && answer.ok) {
    answer = await insist(() => upload(file, signal, (stage, done) => show({ words: texts[stage] ?? "", done, work })));
  }
  if (answer.picture) fields.set("picture", answer.picture);
  else fields.set("no_picture", "1");
  if (answer.ok) answer = await insist(() => postOnce(fromThisSeat("do"), fields));
  if (signal.aborted) return;

  const words = answer.ok ? stock("saved") : (answer.message ?? texts.tooLargeToPass ?? "");
  const inSight = all(document, PICKER).some((each) => keyOf(each) === key);
  show(!answer.ok && inSight ? { words, wrong: true } : null);
  if (answer.ok || !inSight) toast(words, answer.ok);
}

/**
 * The one that an event happened in, or else the only one in sight.
 * @param {Event} event
 */
function pickerFor({ target }) {
  const pickers = all(document.querySelector("dialog[open]") ?? document, PICKER).filter((each) => each.offsetParent);
  return pickers.find((each) => each.contains(/** @type {Node} */ (target))) ?? (pickers.length === 1 ? pickers[0] : null);
}

/** @param {HTMLElement | null} picker */
function markDropPlace(picker) {
  for (const each of all(document, PICKER)) each.classList.toggle("awaits-drop", each === picker);
}

export function watchPictures() {
  on("change", `${PICKER} [type=file]`, (element) => {
    const input = /** @type {HTMLInputElement} */ (element);
    const file = input.files?.[0];
    if (file && input.form) change(input.form, file);
    // The same file, chosen again, is a change too.
    input.value = "";
  });
  on("click", `${PICKER} button`, (button) => {
    const picker = /** @type {HTMLElement} */ (button.closest(PICKER));
    if (button.closest(".upload")) {
      statuses.get(keyOf(picker))?.work?.abort();
      tell(keyOf(picker), null);
    } else if (confirm(button.dataset.confirm)) {
      shield(button, change(picker, null));
    }
  });
  document.addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    // A word processor copies a picture of the text along with the text.
    const writing = document.activeElement?.matches("[data-most]") && event.clipboardData?.getData("text/plain");
    const picker = file && !writing && pickerFor(event);
    if (!picker) return;
    event.preventDefault();
    change(picker, file);
  });
  // Left to itself, a browser would open a file that misses the picker in place of the page.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files") || !document.querySelector(PICKER)) return;
    event.preventDefault();
    markDropPlace(pickerFor(event));
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || markDropPlace(null));
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !document.querySelector(PICKER)) return;
    event.preventDefault();
    markDropPlace(null);
    const picker = pickerFor(event);
    if (picker) change(picker, file);
  });
  addEventListener("beforeunload", (event) => [...statuses.values()].some((each) => each.work) && event.preventDefault());
}
