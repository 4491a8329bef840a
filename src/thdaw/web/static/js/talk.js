// The line to write in lies folded in the bar, and opens over the table while it is in use.

import { all, on } from "./page.js";

/** @param {boolean} open */
function unfold(open) {
  document.getElementById("talk")?.classList.toggle("open", open);
}

/** The folded line says who will speak, or who alone will hear. */
export function showVoice() {
  for (const form of all(document, ".talk-line")) {
    const [line] = /** @type {HTMLTextAreaElement[]} */ (all(form, "textarea"));
    const [voice] = /** @type {HTMLSelectElement[]} */ (all(form, "select"));
    const text = voice.selectedIndex > 0 ? voice.selectedOptions[0].text : (form.dataset.placeholder ?? "");
    if (line.placeholder !== text) line.placeholder = text;
  }
}

export function watchTalk() {
  on("change", ".talk-line select", showVoice);
  showVoice();
  for (const type of ["focusin", "input"]) on(type, "#talk form", () => unfold(true));
  on("click", "#talk textarea", () => unfold(true));
  on("click", "[data-talk]", () => all(document, "#talk textarea")[0].focus());
  // Not `:focus-within`: Safari takes the focus away before a button in it gets its tap.
  for (const type of ["click", "focusin"]) {
    on(type, "body", (_, event) => {
      if (!(/** @type {Element} */ (event.target).closest("#talk form, [data-talk], [data-reply]"))) unfold(false);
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
