// Who hears the line to write in. It keeps its voice until the writer changes it.
//
// While a whisper waits, words may or may not be meant as its answer. Coming to the line that announces
// it answers it. In any other doubt the line has no voice, and cannot be sent until it is given one.

import { all, remembered } from "./page.js";

const PRIVATE = "to=";

/** The whisper that has its turn, and since when. */
let announced = { id: "", at: 0 };

/** A tap that comes sooner was on its way before the whisper was. */
function hasBeenSeen() {
  const breath = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--breath") || "0.8");
  return performance.now() - announced.at >= 2000 * breath;
}

function parts() {
  const [form] = all(document, ".talk-line");
  return (
    form && {
      form,
      line: /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea")),
      voice: /** @type {HTMLSelectElement} */ (form.querySelector("select")),
      whisper: /** @type {HTMLElement | undefined} */ (all(document, ".whispered.new")[0]),
      open: form.matches(".open > *"),
    }
  );
}

/**
 * @param {HTMLSelectElement} voice
 * @param {string} value
 */
function setVoice(voice, value) {
  if (voice.value === value) return;
  voice.value = value;
  voice.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * The writer's own choice, which only a later whisper puts in doubt.
 * @param {string} value
 */
export function choose(value) {
  const { voice, whisper } = parts();
  remembered("weighed", whisper?.dataset.whisper ?? "");
  remembered("unused", "");
  setVoice(voice, value);
  showVoice();
}

export function speakAloud() {
  choose(parts().voice.options[0].value);
}

/** What is half written keeps the voice that it was begun in. */
export function isEmpty() {
  return !parts()?.line.value.trim();
}

export function hasVoice() {
  return Boolean(parts().voice.value);
}

/** Or the next scene would be narrated by someone who was left in the last. */
export function stopSpeakingAsSomeone() {
  if (parts()?.voice.value.startsWith("speaker=") && isEmpty()) speakAloud();
}

/**
 * An open and empty line takes account of the whisper that has its turn, once.
 * @param {"came" | "replaces"} [how] The writer has just come to the line, or is typing over all of it.
 */
export function weighWhisper(how) {
  const { form, voice, whisper, open } = parts();
  const { whisper: id = "", to = "" } = whisper?.dataset ?? {};
  if (!open || !id || !(isEmpty() || how === "replaces") || remembered("weighed") === id) return;
  remembered("weighed", id);
  const cameForIt = how === "came" && hasBeenSeen();
  // One that has only just come is not passed over by words that were meant for everyone anyway.
  remembered("answering", cameForIt || whisper?.matches(".folded") ? id : "");
  const isAlone = !document.querySelector(".whispered.next");
  if (voice.value === to && isAlone) return;
  if (!remembered("unused")) remembered("unused", voice.value);
  const answers = cameForIt && isAlone && !form.matches(".tile");
  setVoice(voice, answers && voice.value && !voice.value.startsWith(PRIVATE) ? to : "");
}

/**
 * A line that is folded with nothing written has the voice that it had before a whisper took it.
 * If its writer has turned it to everyone instead, that whisper is passed over, or would take it again.
 */
function leaveAsItWas() {
  const [before, answering] = [remembered("unused"), remembered("answering")];
  if (answering && !before && hasVoice() && !parts().voice.value.startsWith(PRIVATE)) {
    queueMicrotask(() => document.dispatchEvent(new CustomEvent("passed-over", { detail: answering })));
  }
  for (const key of ["unused", "weighed", "answering"]) remembered(key, "");
  if (before) setVoice(parts().voice, before);
}

/** The line says who will speak, or who alone will hear, or whose whisper waits. */
export function showVoice() {
  if (!parts()) return;
  const { form, line, voice, whisper, open } = parts();
  const empty = isEmpty();
  const id = whisper?.dataset.whisper ?? "";
  if (announced.id !== id) announced = { id, at: performance.now() };
  if (!empty) remembered("unused", "");
  else if (open) weighWhisper();
  else leaveAsItWas();

  const whispers = voice.value.startsWith(PRIVATE);
  // On the story's page the list is always in sight, and would contradict it.
  const waits = open || !empty || form.matches(".tile") ? "" : whisper?.dataset.waits;
  const [question] = all(form, "[data-for-whom]");
  const doubt = voice.value ? "" : (question.textContent ?? "");
  const text = waits || doubt || (voice.selectedIndex > 0 ? voice.selectedOptions[0].text : (form.dataset.placeholder ?? ""));
  if (line.placeholder !== text) line.placeholder = text;
  voice.setCustomValidity(doubt);
  all(form, ".primary")[0].toggleAttribute("disabled", Boolean(doubt));
  question.hidden = !doubt || empty;
  all(form, "[data-aloud]")[0].hidden = !(whispers || doubt);
  form.parentElement?.classList.toggle("in-private", whispers || !!waits);
  form.parentElement?.classList.toggle("turned-aside", !open && empty && (voice.selectedIndex > 0 || !!waits));
  for (const label of all(form, "[data-sends]")) label.hidden = whispers !== (label.dataset.sends === "whisper");
  if (whisper) {
    const busy = !(empty || doubt) && voice.value !== whisper.dataset.to;
    all(whisper, "[data-reply]")[0].toggleAttribute("disabled", busy);
    all(whisper, "[data-busy]")[0].hidden = !busy;
  }
}
