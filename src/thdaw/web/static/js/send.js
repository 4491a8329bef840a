// Sends a form, again if need be. A command's id makes the server take it only once.

import { fromThisSeat } from "./addresses.js";
import { overSocket } from "./answers.js";
import { attemptToJoin, newId } from "./attempts.js";
import { ask, fieldsOf, pause, refusalIn, stock, toast } from "./page.js";

/** @typedef {import("./answers.js").Answer} Answer */

const RETRIES = [300, 1000, 2500];
// Whoever asks for a pause is not made to ask twice.
const FOR_A_PAUSE = [...RETRIES, ...Array(60).fill(2000)];
const PATIENCE = 10_000;
// Browsers refuse to finish a larger request after the page has gone.
const KEEPALIVE_BYTES = 60_000;

/**
 * The last command, if it got no answer, for when the reader sends it again. After any other,
 * the same command is a new wish.
 * @type {{content: string, id: string} | null}
 */
let unanswered = null;

let gaveUp = false;

/** For when the table is back, which would otherwise look as if the tap had been taken. */
export function tellOfLostTap() {
  if (gaveUp) toast(stock("unanswered"));
  gaveUp = false;
}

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
  const later = response && [429, 500, 503].includes(response.status);
  return body && { ...body, ok: response?.ok, later };
}

/**
 * @param {URL} url
 * @param {URLSearchParams} body
 */
export async function postOnce(url, body) {
  const keepalive = String(body).length < KEEPALIVE_BYTES;
  const options = { method: "POST", body, keepalive, signal: AbortSignal.timeout(PATIENCE) };
  return answerIn(await ask(url, options).catch(() => null));
}

/**
 * @param {URL} url
 * @param {URLSearchParams} body
 */
async function post(url, body) {
  for (const wait of [0, ...(body.get("type") === "pause" ? FOR_A_PAUSE : RETRIES)]) {
    if (wait) await pause(wait);
    const answer = await postOnce(url, body);
    if (answer) return answer;
  }
  return null;
}

/**
 * @param {URL} url
 * @param {URLSearchParams} fields
 * @param {boolean} sets It sets a box or a list, which does no harm twice and must outlive the page.
 */
async function sendCommand(url, fields, sets) {
  const content = `${url} ${fields}`;
  const attempt = !sets && unanswered?.content === content ? unanswered : { content, id: newId() };
  unanswered = attempt;
  const quick = sets ? null : await overSocket(attempt.id, url.searchParams.get("as") ?? "", fields);
  const answer = quick ?? (await post(url, new URLSearchParams([...fields, ["id", attempt.id]])));
  if (answer && unanswered === attempt) unanswered = null;
  gaveUp = !answer && !document.body.hasAttribute("data-connected");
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
  if (form.hasAttribute("data-step")) fields.set("step", document.body.dataset.playStep ?? "");
  if (url.pathname.endsWith("/do")) return sendCommand(url, fields, form.hasAttribute("data-auto"));
  if (form.hasAttribute("data-attempt")) {
    fields.set("id", attemptToJoin());
    return (await post(url, fields)) ?? noAnswer();
  }
  return (await answerIn(await ask(url, { method: "POST", body: fields }).catch(() => null))) ?? noAnswer();
}
