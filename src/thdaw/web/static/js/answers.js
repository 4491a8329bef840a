// Commands that have gone out over the socket, and wait for the update that answers them.

import { server } from "./page.js";

const SERVER_STOPS = 1012;

/**
 * @typedef {object} Answer
 * @property {boolean} ok
 * @property {string} [message]
 * @property {boolean} [later] The refusal is only for now.
 * @property {string} [id]
 * @property {string} [item] The id of what a writing command made or changed.
 * @property {string} [go]
 * @property {string} [panel]
 * @property {boolean} [back]
 * @property {number} [version]
 * @property {Record<string, string>} [saved] The texts as they are, with what others wrote.
 * @property {boolean} [clashed]
 */

const PATIENCE = 2_500;

/** @type {{socket: WebSocket, giveUp: () => void} | null} */
let line = null;
/** @type {Map<string, (answer: Answer | null) => void>} */
const waiting = new Map();

/**
 * @param {WebSocket} socket
 * @param {() => void} giveUp Ends a socket that has gone silent.
 */
export function socketWorks(socket, giveUp) {
  line = { socket, giveUp };
  server.closed = false;
  socket.addEventListener("close", ({ code }) => (server.closed ||= code === SERVER_STOPS));
}

/** @param {WebSocket} socket */
export function socketEnded(socket) {
  if (line?.socket !== socket) return;
  line = null;
  for (const settle of [...waiting.values()]) settle(null);
}

/** @param {Answer} answer */
export function hear(answer) {
  waiting.get(answer.id ?? "")?.(answer);
}

/**
 * The answer, or null if there is no socket or it gave none.
 * @param {string} id
 * @param {string} as
 * @param {URLSearchParams} fields
 * @returns {Promise<Answer | null>}
 */
export function overSocket(id, as, fields) {
  return new Promise((resolve) => {
    if (!line) return resolve(null);
    const timer = setTimeout(line.giveUp, PATIENCE);
    waiting.set(id, (answer) => {
      clearTimeout(timer);
      waiting.delete(id);
      resolve(answer);
    });
    line.socket.send(JSON.stringify({ id, as, fields: [...fields] }));
  });
}
