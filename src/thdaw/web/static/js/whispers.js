// A whisper stays until it is closed or answered. Once it has had time to be read, or play has
// gone on, it leaves the table and waits in the line to write in, which then answers it.

import { fromThisSeat } from "./addresses.js";
import { all, on, remembered } from "./page.js";
import { endReply, replyTo, showVoice } from "./talk.js";

const READING_TIME = 8000;
const TIME_A_LETTER = 50;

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
  const [line] = all(document, "#talk textarea");
  const to = remembered("reply");
  if (!line || !to) return false;
  remembered("reply", "");
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
  line.focus();
  replyTo(to);
  return true;
}

export function watchWhispers() {
  on("click", "[data-whisper] button", (control) => {
    remembered("whisper", /** @type {HTMLElement} */ (control.parentElement).dataset.whisper);
    showNewWhisper();
    remembered("reply", control.dataset.reply ?? "");
    if (!control.dataset.reply) endReply();
    else if (!beginReply()) location.assign(fromThisSeat("story", true));
  });
  // Whoever sends a line with the whisper before them has answered it or passed it over.
  on("formdata", "#talk form", () => {
    const [whisper] = all(document, ".whispered.new.folded");
    if (!whisper) return;
    remembered("whisper", whisper.dataset.whisper);
    showNewWhisper();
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
