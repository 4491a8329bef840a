// A whisper stays until it is closed or answered. Once it has had time to be read, or play has
// gone on, it leaves the table and waits in the line to write in.

import { fromThisSeat } from "./addresses.js";
import { all, on } from "./page.js";
import { showVoice } from "./talk.js";

const READING_TIME = 8000;
const TIME_A_LETTER = 50;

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

/** The whisper on show, and the step of play at which it came. */
let came = { id: "", step: "", timer: 0 };

function fold() {
  if (!came.id) return;
  remembered("folded", came.id);
  showNewWhisper();
}

export function showNewWhisper() {
  for (const each of all(document, "[data-whisper]")) {
    const id = each.dataset.whisper ?? "";
    const step = document.body.dataset.step ?? "";
    if (document.body.matches(".play-page") && !document.hidden && came.id !== id) {
      clearTimeout(came.timer);
      came = { id, step, timer: setTimeout(fold, READING_TIME + TIME_A_LETTER * (each.textContent ?? "").length) };
    }
    if (came.id === id && came.step !== step) remembered("folded", id);
    each.classList.toggle("new", id !== remembered("whisper"));
    each.classList.toggle("folded", id === remembered("folded"));
  }
  showVoice();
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
  // The story's page has it in its list, and its line to write in lies where the whisper does.
  on("focusin", ".talk-line.tile", () => {
    remembered("folded", all(document, "[data-whisper]")[0]?.dataset.whisper ?? "");
    showNewWhisper();
  });
  document.addEventListener("visibilitychange", showNewWhisper);
  showNewWhisper();
  beginReply();
}
