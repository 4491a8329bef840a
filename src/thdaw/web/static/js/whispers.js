// A whisper lies over any page until it is closed or answered.

import { fromThisSeat } from "./addresses.js";
import { all, on } from "./page.js";

/** What this tab remembers, also where the browser will store nothing. */
const memory = new Map();

/**
 * @param {string} key
 * @param {string} [value]
 */
function remembered(key, value) {
  if (value !== undefined) memory.set(key, value);
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return memory.get(key);
  }
}

export function showNewWhisper() {
  for (const each of all(document, "[data-whisper]")) {
    each.classList.toggle("new", each.dataset.whisper !== remembered("whisper"));
  }
}

/** Returns whether this page has a line to reply in. */
function beginReply() {
  const [voice] = /** @type {HTMLSelectElement[]} */ (all(document, "[name=with-voice]"));
  const to = remembered("reply");
  if (!voice || !to) return false;
  remembered("reply", "");
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
  voice.value = to;
  voice.dispatchEvent(new Event("change", { bubbles: true }));
  all(voice.form ?? document, "textarea")[0].focus();
  return true;
}

export function watchWhispers() {
  on("click", "[data-whisper] button", (control) => {
    remembered("whisper", /** @type {HTMLElement} */ (control.parentElement).dataset.whisper);
    showNewWhisper();
    remembered("reply", control.dataset.reply ?? "");
    if (control.dataset.reply && !beginReply()) location.assign(fromThisSeat("story", true));
  });
  showNewWhisper();
  beginReply();
}
