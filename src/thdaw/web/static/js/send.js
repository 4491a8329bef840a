// Sends a form, again if need be. A command's id makes the server take it only once.

import { fromThisSeat } from "./addresses.js";
import { overSocket } from "./answers.js";
import { attemptToJoin, newId } from "./attempts.js";
import { ask, fieldsOf, pause, refusalIn, stock } from "./page.js";

/** @typedef {import("./answers.js").Answer} Answer */

const RETRIES = [300, 1000, 2500];
const PATIENCE = 10_000;
// Browsers refuse to finish a larger request after the page has gone.
const KEEPALIVE_BYTES = 60_000;

/** The id of each command that got no answer, for when the reader sends it again. */
const unanswered = new Map();

/** @returns {Answer} */
function noAnswer() {
  return { ok: false, message: stock("unreachable") };
}

/**
 * Null unless it was the table that answered.
 * @param {Response | null} response
 * @returns {Promise<Answer | null>}
 */
async function answerIn(response) {
  const body = response?.ok ? await response.json().catch(() => null) : await refusalIn(response);
  return body && { ...body, ok: response?.ok };
}

/**
 * @param {URL} url
 * @param {URLSearchParams} body
 */
async function post(url, body) {
  const keepalive = String(body).length < KEEPALIVE_BYTES;
  for (const wait of [0, ...RETRIES]) {
    if (wait) await pause(wait);
    const options = { method: "POST", body, keepalive, signal: AbortSignal.timeout(PATIENCE) };
    const answer = await answerIn(await ask(url, options).catch(() => null));
    if (answer) return answer;
  }
  return null;
}

/**
 * @param {URL} url
 * @param {URLSearchParams} fields
 * @param {boolean} outlivesPage A field saves itself as the page is left, when a socket is cut off.
 */
async function sendCommand(url, fields, outlivesPage) {
  const content = `${url} ${fields}`;
  const id = unanswered.get(content) ?? newId();
  unanswered.set(content, id);
  const quick = outlivesPage ? null : await overSocket(id, url.searchParams.get("as") ?? "", fields);
  const answer = quick ?? (await post(url, new URLSearchParams([...fields, ["id", id]])));
  if (answer) unanswered.delete(content);
  return answer ?? noAnswer();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 * @returns {Promise<Answer>}
 */
export async function send(form, submitter) {
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const url = fromThisSeat(action ?? location.pathname + location.search);
  const fields = fieldsOf(form, submitter);
  if (form.hasAttribute("data-step")) fields.set("step", document.body.dataset.step ?? "");
  if (url.pathname.endsWith("/do")) return sendCommand(url, fields, form.hasAttribute("data-auto"));
  if (form.hasAttribute("data-attempt")) {
    fields.set("id", attemptToJoin());
    return (await post(url, fields)) ?? noAnswer();
  }
  const upload = form.getAttribute("enctype") === "multipart/form-data";
  const body = upload ? new FormData(form) : fields;
  return (await answerIn(await ask(url, { method: "POST", body }).catch(() => null))) ?? noAnswer();
}
