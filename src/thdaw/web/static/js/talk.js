// The line to write in lies folded in the bar, and opens over the table while it is in use.

import { all, on, remembered } from "./page.js";
import { shield } from "./shield.js";
import { choose, hasVoice, isEmpty, showVoice, speakAloud, stopSpeakingAsSomeone, weighWhisper } from "./voice.js";

/** @type {{answers: string, question: string} | null} What the half-written sentence was begun under. */
let begun = null;

/**
 * @param {boolean} open
 * @param {boolean} [sought] By coming to the line, and not by typing on in it.
 */
function unfold(open, sought = false) {
  const talk = document.getElementById("talk");
  talk?.classList.toggle("open", open);
  if (talk && sought) weighWhisper("came");
  showLine();
}

export function showLine() {
  showVoice();
  showQuestion();
}

function goToLine() {
  all(document, "#talk textarea")[0]?.focus();
}

/** @param {string} to The voice that answers a whisper. A draft keeps the one that it has. */
export function reply(to) {
  unfold(true, true);
  if (isEmpty() || !hasVoice()) choose(to);
  goToLine();
}

/** For the writer's own words, which pass no whisper over. */
function speakUp() {
  unfold(true);
  if (isEmpty()) speakAloud();
  remembered("answering", "");
  goToLine();
}

/** A sentence answers the question that it was begun under, if the GM moves on or deals harm meanwhile. */
function keepAnswering() {
  on("input", ".talk-line textarea", (line) => {
    const { value, form } = /** @type {HTMLTextAreaElement} */ (line);
    const answers = form?.querySelector("[name=answers]")?.getAttribute("value");
    if (!value) begun = null;
    else if (answers) begun ??= { answers, question: form?.dataset.invitation ?? "" };
    showQuestion();
  });
  on("formdata", ".talk-line", (_, event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    if (!begun) return;
    formData.set("moment", "1");
    formData.set("answers", begun.answers);
  });
  on("submit", ".talk-line", () =>
    setTimeout(() => {
      begun = null;
      showQuestion();
    }),
  );
}

function showQuestion() {
  for (const hint of all(document, ".talk-line .asked")) {
    const text = begun?.question ?? hint.closest("form")?.dataset.invitation ?? "";
    if (hint.textContent !== text) hint.textContent = text;
  }
}

export function watchTalk() {
  // Not `change`, which a voice that is set by a script has too.
  on("input", ".talk-line select", (voice) => choose(/** @type {HTMLSelectElement} */ (voice).value));
  // The browser would move the focus to the list, where the next letters would choose a voice.
  addEventListener("invalid", (event) => /** @type {Element} */ (event.target).matches(".talk-line select") && event.preventDefault(), true);
  on("click", "[data-aloud]", (button) => {
    speakAloud();
    goToLine();
    shield(button, Promise.resolve());
  });
  showLine();
  addEventListener("storage", showLine);
  on("beforeinput", "#talk textarea", (line) => {
    const { value, selectionStart, selectionEnd } = /** @type {HTMLTextAreaElement} */ (line);
    unfold(true);
    if (selectionEnd - selectionStart === value.length) weighWhisper("replaces");
  });
  on("input", "#talk form", () => unfold(true));
  // A Reply that cannot be pressed yet lets the tap through, and the keys that follow would be shortcuts.
  on("click", ".whispered", (whisper, event) => event.target === whisper && goToLine());
  on("focusin", "#talk form", () => unfold(true, true));
  on("click", "#talk textarea", () => unfold(true, true));
  on("click", "[data-talk]", speakUp);
  on("submit", "form", (form) => {
    if (form.querySelector("[name=type]:is([value=show_dossier], [value=end_evening])")) stopSpeakingAsSomeone();
  });
  keepAnswering();
  // Not `:focus-within`: Safari takes the focus away before a button in it gets its tap.
  for (const type of ["click", "focusin"]) {
    on(type, "body", (_, event) => {
      if (!(/** @type {Element} */ (event.target).closest("#talk form, [data-talk], #door, .shield"))) unfold(false);
    });
  }
  on("keydown", "#talk form", (form, event) => {
    const { key, shiftKey, isComposing, target } = /** @type {KeyboardEvent} */ (event);
    if (key === "Escape") {
      /** @type {HTMLElement} */ (target).blur();
      unfold(false);
    } else if (key === "Enter" && !shiftKey && !isComposing && target instanceof HTMLTextAreaElement) {
      event.preventDefault();
      /** @type {HTMLFormElement} */ (form).requestSubmit();
    }
  });
  on("submit", "#talk form", (form) => {
    // A phone's keyboard would go on covering the table.
    if (matchMedia("(pointer: coarse)").matches) all(form, ":focus")[0]?.blur();
    unfold(false);
  });
}
