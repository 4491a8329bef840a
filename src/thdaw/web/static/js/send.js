// Sends a form, again if need be. Its id makes the server take a command only once.

import { ask, fieldsOf, pause } from "./page.js";

const RETRIES = [300, 1000, 2500];
const PATIENCE = 10_000;
const GATEWAY_ERRORS = [502, 504];
// Browsers refuse to finish a larger request after the page has gone.
const KEEPALIVE_BYTES = 60_000;

/** The id of each command that got no answer, for when the reader sends it again. */
const unanswered = new Map();

// `crypto.randomUUID` needs a secure context, which a table on the Wi-Fi is not.
function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * @param {string} url
 * @param {URLSearchParams} body
 */
async function sendCommand(url, body) {
  const content = `${url} ${body}`;
  const id = unanswered.get(content) ?? newId();
  unanswered.set(content, id);
  body.append("id", id);
  const keepalive = content.length < KEEPALIVE_BYTES;
  for (const wait of [0, ...RETRIES]) {
    if (wait) await pause(wait);
    const options = { method: "POST", body, keepalive, signal: AbortSignal.timeout(PATIENCE) };
    const response = await ask(url, options).catch(() => null);
    if (response && !GATEWAY_ERRORS.includes(response.status)) {
      unanswered.delete(content);
      return response;
    }
  }
  return null;
}

/**
 * The answer, or null if the server cannot be reached.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
export function send(form, submitter) {
  const url = form.getAttribute("action") ?? location.pathname + location.search;
  if (/\/do(\?|$)/.test(url)) return sendCommand(url, fieldsOf(form, submitter));
  const upload = form.getAttribute("enctype") === "multipart/form-data";
  const body = upload ? new FormData(form) : fieldsOf(form, submitter);
  return ask(url, { method: "POST", body }).catch(() => null);
}
