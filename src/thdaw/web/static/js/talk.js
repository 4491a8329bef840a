// The line to write in lies folded in the bar, and opens over the table while it is in use.

import { all, byId, on, remembered } from "./page.js";

/** @type {{answers: string, question: string} | null} What the half-written sentence was begun under. */
let begun = null;

/** @param {boolean} open */
function unfold(open) {
  const announced = open ? waitingWhisper() : undefined;
  document.getElementById("talk")?.classList.toggle("open", open);
  if (announced) replyTo(all(announced, "[data-reply]")[0].dataset.reply ?? "");
  if (!open) endReply();
  showVoice();
}

/**
 * What lies at the top of the page moves down, so that it never covers the open line's buttons.
 * @param {HTMLElement} form
 */
function keepClear(form) {
  new ResizeObserver(() => {
    const door = byId("door");
    const open = byId("talk").matches(".open");
    door.classList.toggle("under-talk", open);
    door.style.setProperty("--talk", open ? `${form.offsetHeight}px` : "");
  }).observe(form);
}

/**
 * Back to one's own voice. What is half written keeps the voice that it was begun in.
 * @param {string} [from] How the voices to leave begin.
 */
function ownVoice(from = "") {
  const [line] = /** @type {HTMLTextAreaElement[]} */ (all(document, "#talk textarea"));
  const [voice] = /** @type {HTMLSelectElement[]} */ (all(document, "#talk select"));
  if (line && !line.value.trim() && voice.selectedIndex !== 0 && voice.value.startsWith(from)) {
    voice.selectedIndex = 0;
    voice.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** The whisper that the folded line announces, which it does only while nothing is written in it. */
function waitingWhisper() {
  const [line] = /** @type {HTMLTextAreaElement[]} */ (all(document, "#talk:not(.open) textarea"));
  return line && !line.value.trim() ? all(document, ".whispered.new.folded")[0] : undefined;
}

/** @param {string} to The voice that whispers back. */
export function replyTo(to) {
  const [voice] = /** @type {HTMLSelectElement[]} */ (all(document, "#talk select"));
  remembered("replying", to);
  voice.value = to;
  voice.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Nobody picked a reply's voice from the list, so it lasts for one line. */
export function endReply() {
  const to = remembered("replying");
  if (to) ownVoice(to);
}

/** The table asks for the character's own words. */
function speakUp() {
  unfold(true);
  ownVoice();
  all(document, "#talk textarea")[0].focus();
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

/** The line says who will speak, or who alone will hear, or whose whisper it would answer. */
export function showVoice() {
  for (const form of all(document, ".talk-line")) {
    const [line] = /** @type {HTMLTextAreaElement[]} */ (all(form, "textarea"));
    const [voice] = /** @type {HTMLSelectElement[]} */ (all(form, "select"));
    const waits = waitingWhisper()?.dataset.waits;
    const whispers = voice.value.startsWith("to=");
    const text = waits || (voice.selectedIndex > 0 ? voice.selectedOptions[0].text : (form.dataset.placeholder ?? ""));
    form.parentElement?.classList.toggle("in-private", whispers || !!waits);
    for (const label of all(form, "[data-sends]")) label.hidden = whispers !== (label.dataset.sends === "whisper");
    if (line.placeholder !== text) line.placeholder = text;
  }
  showQuestion();
}

export function watchTalk() {
  on("change", ".talk-line select", (voice) => {
    if (/** @type {HTMLSelectElement} */ (voice).value !== remembered("replying")) remembered("replying", "");
    showVoice();
  });
  endReply();
  showVoice();
  for (const type of ["focusin", "beforeinput", "input"]) on(type, "#talk form", () => unfold(true));
  on("click", "#talk textarea", () => unfold(true));
  on("click", "[data-talk]", speakUp);
  // Or the next scene would be narrated by someone who was left in the last.
  on("submit", "form", (form) => {
    if (form.querySelector("[name=type]:is([value=show_dossier], [value=end_evening])")) ownVoice("speaker=");
  });
  keepAnswering();
  all(document, "#talk form").forEach(keepClear);
  // Not `:focus-within`: Safari takes the focus away before a button in it gets its tap.
  for (const type of ["click", "focusin"]) {
    on(type, "body", (_, event) => {
      if (!(/** @type {Element} */ (event.target).closest("#talk form, [data-talk], #door"))) unfold(false);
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
