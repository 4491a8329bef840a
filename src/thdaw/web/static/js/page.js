// What every other module needs: finding things, asking the server, and telling the reader.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export function all(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Handles an event on whatever matches a selector, now or after any update.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: Event) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {HTMLElement} */ (element), event);
  });
}

/** @param {Element} element */
export function canBePressed(element) {
  const { pointerEvents, visibility } = getComputedStyle(element);
  return element.getClientRects().length > 0 && pointerEvents !== "none" && visibility === "visible";
}

/** @param {string} html */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** What this tab remembers, also where the browser will store nothing. */
const memory = new Map();

/**
 * @param {string} key
 * @param {string} [value]
 */
export function remembered(key, value) {
  if (value !== undefined) memory.set(key, value);
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return memory.get(key);
  }
}

/** Whether the last word from the server was that it is stopping. */
export const server = { closed: false };

/**
 * The header tells the server to answer a script, and not with a whole page.
 * @param {string | URL} url
 * @param {RequestInit} options
 */
export async function ask(url, options = {}) {
  const headers = { "x-thdaw": "1", "accept-language": document.documentElement.lang };
  const response = await fetch(url, { ...options, headers });
  if (response.ok) server.closed = response.headers.has("x-thdaw-closed");
  return response;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function fieldsOf(form, submitter) {
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) fields.append(name, String(value));
  if (submitter instanceof HTMLButtonElement && submitter.name) {
    fields.append(submitter.name, submitter.value);
  }
  return fields;
}

let toastTimer = 0;

/**
 * @param {string} message
 * @param {boolean} [good]
 */
export function toast(message, good = false) {
  const box = byId("toast");
  if (!message && !box.textContent) return;
  // A modal dialog covers, and silences, all that is outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.textContent = message;
  box.classList.toggle("good", good);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), good ? 1500 : 8000);
}

export function takeBackUnreachable() {
  const { textContent, dataset } = byId("toast");
  if (textContent === dataset.unreachable || textContent === dataset.closed) toast("");
}

/**
 * A text that the page came with.
 * @param {string} name
 */
export function stock(name) {
  return byId("toast").dataset[name === "unreachable" && server.closed ? "closed" : name] ?? "";
}

/**
 * The table's own refusal. A proxy's or a tunnel's error page is none, whatever its status.
 * @param {Response | null} response
 * @returns {Promise<{code: string, message: string} | null>}
 */
export async function refusalIn(response) {
  const body = await response?.json().catch(() => null);
  return typeof body?.code === "string" && typeof body.message === "string" ? body : null;
}

/** @param {Response | null} response */
export async function reasonOf(response) {
  return (await refusalIn(response))?.message ?? stock("unreachable");
}
