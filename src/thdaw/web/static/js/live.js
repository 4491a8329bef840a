// Stays in touch with the table: by WebSocket, or by polling where that is blocked.

import { fromThisSeat } from "./addresses.js";
import { hear, socketEnded, socketWorks } from "./answers.js";
import { ask, byId, pause } from "./page.js";
import { show } from "./updates.js";

// The server speaks at least every 25 seconds. A phone drops connections without saying so.
const SILENCE = 35_000;
const HANDSHAKE = 4_000;
const POLLING_SPELL = 120_000;
const GRACE = 700;
const LONGEST_RETRY = 4_000;
const TURNED_AWAY = [401, 403, 404];

let stamp = document.body.dataset.stamp ?? "";
let attempt = new AbortController();
let doubtTimer = 0;

/** @param {boolean} connected */
function setConnected(connected) {
  if (connected) {
    clearTimeout(doubtTimer);
    doubtTimer = 0;
    byId("offline").hidden = true;
  } else {
    doubtTimer ||= setTimeout(() => (byId("offline").hidden = false), GRACE);
  }
  document.body.toggleAttribute("data-connected", connected);
}

/** @param {import("./updates.js").Update} message */
function receive(message) {
  setConnected(true);
  if (message.type !== "page") return;
  stamp = message.stamp;
  show(message);
  if (message.answer) hear(message.answer);
}

/** @param {"live" | "poll"} channel */
function address(channel) {
  const { page = "", face = "" } = document.body.dataset;
  const query = new URLSearchParams({ page, face, lang: document.documentElement.lang, since: stamp });
  const url = fromThisSeat(`${channel}?${query}`);
  if (channel === "live") url.protocol = url.protocol.replace("http", "ws");
  return url;
}

/**
 * Resolves when the socket ends, with whether it ever worked.
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
function listen(signal) {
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
      if (!worked) socketWorks(socket, end);
      worked = true;
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE);
      receive(JSON.parse(event.data));
    };
  });
}

/**
 * One poll. Returns whether the server answered it.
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
    // The page itself then says why, in words.
    if (TURNED_AWAY.includes(response.status)) location.reload();
    const message = response.ok && (await response.json());
    // A message that is late would add to the log what a newer connection has added already.
    if (message && !signal.aborted) receive(message);
    return response.ok;
  } catch {
    return false;
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener("abort", stop);
  }
}

/** @param {AbortSignal} signal */
async function stayInTouch(signal) {
  let retry = 250;
  let socketFailures = 0;
  while (!signal.aborted) {
    const worked = await listen(signal);
    if (signal.aborted) return;
    setConnected(false);
    const reachable = !worked && (await poll(signal, true));
    socketFailures = reachable ? socketFailures + 1 : 0;
    if (socketFailures > 1) {
      const until = Date.now() + POLLING_SPELL;
      while (Date.now() < until && (await poll(signal, false)));
    } else if (!reachable) {
      retry = worked ? 250 : Math.min(retry * 2, LONGEST_RETRY);
      await pause(retry);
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
  reconnect();
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  document.addEventListener("visibilitychange", () => document.hidden || reconnect());
}
