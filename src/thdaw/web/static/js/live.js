// Stays in touch with the table: by WebSocket and, whenever that is not working, by polling.

import { fromThisSeat } from "./addresses.js";
import { hear, socketEnded, socketWorks } from "./answers.js";
import { forgetAttempt } from "./attempts.js";
import { refreshForms } from "./forms.js";
import { setConnected, turnedAway, wokeUp } from "./outage.js";
import { sendDue } from "./outbox.js";
import { ask, pause, refusalIn } from "./page.js";
import { show } from "./updates.js";

// The server speaks at least every 25 seconds. A phone drops connections without saying so.
const SILENCE = 35_000;
const HANDSHAKE = 6_000;
// A socket gets this long before polling begins beside it.
const HEAD_START = 500;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 4_000;
const LONGEST_SOCKET_RETRY = 60_000;
const TURNED_AWAY = [401, 403];
// As in /static/EDITION/live.js.
const EDITION = import.meta.url.split("/").at(-2) ?? "";

let stamp = document.body.dataset.stamp ?? "";
let attempt = new AbortController();

/**
 * Returns false for a message that was made for another moment than the page is at.
 * @param {import("./updates.js").Update} message
 */
function receive(message) {
  if (message.type === "page") {
    if (message.since !== parseInt(stamp)) return false;
    stamp = message.stamp;
    show(message);
    if (message.answer) hear({ version: parseInt(stamp), ...message.answer });
  }
  if (!document.body.hasAttribute("data-connected")) {
    sendDue();
    refreshForms();
  }
  setConnected(true);
  return true;
}

/** @param {"live" | "poll"} channel */
function address(channel) {
  const { page = "", face = "" } = document.body.dataset;
  const query = new URLSearchParams({ page, face, lang: document.documentElement.lang, since: stamp, edition: EDITION });
  const url = fromThisSeat(`${channel}?${query}`);
  if (channel === "live") url.protocol = url.protocol.replace("http", "ws");
  return url;
}

/**
 * Resolves when the socket ends, with whether it ever worked.
 * @param {AbortSignal} signal
 * @param {() => void} works
 * @returns {Promise<boolean>}
 */
function listen(signal, works) {
  return new Promise((resolve) => {
    const socket = new WebSocket(address("live"));
    let worked = false;
    const end = () => {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", end);
      socket.onmessage = socket.onclose = null;
      socket.close();
      socketEnded(socket);
      resolve(worked);
    };
    let watchdog = setTimeout(end, HANDSHAKE);
    signal.addEventListener("abort", end);
    socket.onclose = end;
    socket.onmessage = (event) => {
      if (!receive(JSON.parse(event.data))) return end();
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE);
      if (worked) return;
      worked = true;
      socketWorks(socket, end);
      works();
    };
  });
}

/**
 * One poll. Returns whether the table answered it: a tunnel's own error page is no answer.
 * @param {AbortSignal} signal
 * @param {boolean} now
 */
async function poll(signal, now) {
  const url = address("poll");
  if (now) url.searchParams.set("now", "1");
  const request = new AbortController();
  const stop = () => request.abort();
  const watchdog = setTimeout(stop, now ? HANDSHAKE : SILENCE);
  signal.addEventListener("abort", stop);
  try {
    const response = await ask(url, { signal: request.signal });
    const refusal = response.ok ? null : await refusalIn(response);
    if (refusal?.code === "outdated") {
      // The server was upgraded. Drafts outlive a reload.
      attempt.abort();
      location.reload();
    } else if (refusal && TURNED_AWAY.includes(response.status)) {
      attempt.abort();
      turnedAway();
    }
    const message = response.ok && (await response.json());
    return Boolean(message) && !signal.aborted && receive(message);
  } catch {
    return false;
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", stop);
  }
}

/** Polls until it is aborted. */
class Polling extends AbortController {
  answers = false;

  /** @param {AbortSignal} outer */
  constructor(outer) {
    super();
    outer.addEventListener("abort", () => this.abort(), { signal: this.signal });
    this.run();
  }

  async run() {
    await pause(HEAD_START);
    for (let retry = FIRST_RETRY; !this.signal.aborted; ) {
      this.answers = await poll(this.signal, !this.answers);
      if (this.answers || this.signal.aborted) {
        retry = FIRST_RETRY;
        continue;
      }
      setConnected(false);
      await pause((retry = Math.min(retry * 2, LONGEST_RETRY)));
    }
  }
}

/** @param {AbortSignal} signal */
async function stayInTouch(signal) {
  let polling = new Polling(signal);
  for (let retry = FIRST_RETRY; !signal.aborted; await pause(retry)) {
    const worked = await listen(signal, () => polling.abort());
    if (signal.aborted) return;
    // Where polls get through and sockets do not, sockets are likely to be blocked for good.
    retry = worked ? FIRST_RETRY : Math.min(retry * 2, polling.answers ? LONGEST_SOCKET_RETRY : LONGEST_RETRY);
    if (worked) {
      setConnected(false);
      polling = new Polling(signal);
    }
  }
}

function reconnect() {
  attempt.abort();
  attempt = new AbortController();
  setConnected(false);
  stayInTouch(attempt.signal);
}

export function follow() {
  if (!document.body.dataset.page) return;
  forgetAttempt();
  reconnect();
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    reconnect();
    wokeUp();
  });
}
