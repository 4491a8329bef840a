// A whisper stays until it is closed or answered. Once it has had time to be read, or play has
// gone on, it leaves the table and waits in the line to write in. The newest has its turn first,
// but takes it from no other while the line is open.

import { fromThisSeat } from "./addresses.js";
import { all, on, remembered } from "./page.js";
import { shield } from "./shield.js";
import { reply, showLine } from "./talk.js";

const READING_TIME = 8000;
const TIME_A_LETTER = 50;
const MOST_MARKED = 50;

/** The whisper on show, and the step of play at which it came. */
let came = { id: "", step: "", timer: 0 };

/** @param {"whisper" | "folded"} list Those that are done with, or those that have left the table. */
function marked(list) {
  return (remembered(list) ?? "").split(" ");
}

/**
 * @param {"whisper" | "folded"} list
 * @param {string | null | undefined} id
 */
function mark(list, id) {
  if (id && !marked(list).includes(id)) remembered(list, [...marked(list), id].slice(-MOST_MARKED).join(" "));
}

function fold() {
  mark("folded", came.id);
  showNewWhisper();
}

export function showNewWhisper() {
  const whispers = all(document, "[data-whisper]");
  const waiting = whispers.filter((each) => !marked("whisper").includes(each.dataset.whisper ?? ""));
  const held = waiting.length > 1 && (remembered("reply") || (document.querySelector("#talk.open") && remembered("turn")));
  const first = waiting.find((each) => each.dataset.to === held) ?? waiting[0];
  for (const each of whispers) {
    each.classList.toggle("new", each === first);
    each.classList.toggle("next", each !== first && waiting.includes(each));
  }
  if (first) {
    const id = first.dataset.whisper ?? "";
    const step = document.body.dataset.playStep ?? "";
    remembered("turn", first.dataset.to);
    if (document.body.matches(".play-page") && !document.hidden && came.id !== id) {
      clearTimeout(came.timer);
      came = { id, step, timer: setTimeout(fold, READING_TIME + TIME_A_LETTER * (first.textContent ?? "").length) };
    }
    if (came.id === id && came.step !== step) mark("folded", id);
    first.classList.toggle("folded", marked("folded").includes(id));
  }
  showLine();
}

/** Returns whether this page has a line to reply in. */
function beginReply() {
  if (!document.querySelector("#talk textarea") || !remembered("reply")) return false;
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
  reply(remembered("reply"));
  remembered("reply", "");
  return true;
}

export function watchWhispers() {
  on("click", "[data-whisper] button", (control) => {
    const { whisper, to } = /** @type {HTMLElement} */ (control.parentElement).dataset;
    shield(control, Promise.resolve());
    if (control.hasAttribute("data-reply")) {
      remembered("reply", to);
      if (!beginReply()) location.assign(fromThisSeat("story", true));
    } else {
      mark("whisper", whisper);
      showNewWhisper();
    }
  });
  // A line that was begun for a whisper answers it, or passes it over by being turned to everyone.
  on("formdata", "#talk form", (_, event) => {
    const voice = String(/** @type {FormDataEvent} */ (event).formData.get("with-voice"));
    const answered = all(document, "[data-whisper]").find((each) => each.dataset.to === voice);
    mark("whisper", voice.startsWith("to=") ? answered?.dataset.whisper : remembered("answering"));
  });
  on("submit", "#talk form", showNewWhisper);
  document.addEventListener("passed-over", (event) => {
    mark("whisper", /** @type {CustomEvent} */ (event).detail);
    showNewWhisper();
  });
  document.addEventListener("visibilitychange", showNewWhisper);
  showNewWhisper();
  beginReply();
}
