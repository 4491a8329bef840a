// The line to write in lies folded in the bar, and opens over the table while it is in use.
// Empty, it addresses whoever's whisper has its turn. Once written in, only its list changes who hears it.

import { all, byId, on, remembered } from "./page.js";

/** @type {{answers: string, question: string} | null} What the half-written sentence was begun under. */
let begun = null;

/** Whether the writer has chosen a voice since the line was opened. */
let chosen = false;

/** @param {boolean} open */
function unfold(open) {
  document.getElementById("talk")?.classList.toggle("open", open);
  if (!open) chosen = false;
  showVoice();
}

/**
 * What lies at the top of the page moves down, so that it never covers the open line's buttons.
 * @param {HTMLElement} form
 */
function keepClear(form) {
  new ResizeObserver(() => {
    const door = byId("door");
    const open = byId("talk").matches(".play-page .open");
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
    setVoice(voice, voice.options[0].value);
    showVoice();
  }
}

/**
 * With no `input`, which tells it from the writer's own choice.
 * @param {HTMLSelectElement} voice
 * @param {string} value
 */
function setVoice(voice, value) {
  voice.value = value;
  voice.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Opens the line for the whisper that has its turn. */
export function reply() {
  chosen = false;
  unfold(true);
  all(document, "#talk textarea")[0].focus();
}

/**
 * A folded line only announces the whisper, so the voice that the GM left in it outlasts one that is closed.
 * @param {HTMLElement} form
 * @param {HTMLSelectElement} voice
 * @param {HTMLElement | undefined} whisper
 */
function addressEmptyLine(form, voice, whisper) {
  const answered = form.matches(".open > *, .tile") ? whisper : undefined;
  const to = answered?.dataset.to ?? "";
  const wanted = to || (voice.value === remembered("replying") ? voice.options[0].value : voice.value);
  remembered("replying", to);
  remembered("answering", answered?.dataset.whisper ?? "");
  if (voice.value !== wanted) setVoice(voice, wanted);
}

/** The table asks for the character's own words. */
function speakUp() {
  unfold(true);
  chosen = true;
  remembered("answering", "");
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
    const follows = !chosen && !line.value.trim();
    const [whisper] = follows ? all(document, ".whispered.new") : [];
    if (follows) addressEmptyLine(form, voice, whisper);
    for (const each of all(document, ".whispered.new")) {
      const busy = Boolean(line.value.trim()) && voice.value !== each.dataset.to;
      all(each, "[data-reply]")[0].toggleAttribute("disabled", busy);
      all(each, "[data-busy]")[0].hidden = !busy;
    }
    const waits = form.matches(".open > *") ? "" : whisper?.dataset.waits;
    const whispers = voice.value.startsWith("to=");
    const text = waits || (voice.selectedIndex > 0 ? voice.selectedOptions[0].text : (form.dataset.placeholder ?? ""));
    form.parentElement?.classList.toggle("in-private", whispers || !!waits);
    for (const label of all(form, "[data-sends]")) label.hidden = whispers !== (label.dataset.sends === "whisper");
    if (line.placeholder !== text) line.placeholder = text;
  }
  showQuestion();
}

export function watchTalk() {
  // Not `change`, which comes later: by then the `input` has had an empty line addressed anew.
  on("input", ".talk-line select", () => {
    chosen = true;
    remembered("replying", "");
    showVoice();
  });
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
