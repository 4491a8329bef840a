// Keyboard shortcuts: a key presses the last control on show that has it as `data-key`.
// While a panel is open, only its own controls count.

import { all, canBePressed } from "./page.js";

const TYPING = "textarea, select, input:not([type=radio], [type=checkbox])";

/** A button that is dimmed, or has not been seen yet, ignores a finger. Enter must not get past that. */
function ignoreWhatIsNotReady() {
  const ignore = (/** @type {MouseEvent} */ event) => {
    const { target, detail, isTrusted } = event;
    if (detail || !isTrusted || !(target instanceof HTMLButtonElement) || getComputedStyle(target).pointerEvents !== "none") return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", ignore, true);
}

export function watchKeys() {
  ignoreWhatIsNotReady();
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    // A key that is held down must not go on drawing.
    if (event.repeat && event.key === "Enter" && target.matches("button")) event.preventDefault();
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const off = document.documentElement.dataset.keys === "off";
    if (modified || off || target.matches(TYPING)) return;
    const key = event.key.toLowerCase();
    const control = all(document.querySelector("dialog[open]") ?? document, "[data-key]")
      .filter((each) => each.dataset.key === key && canBePressed(each))
      .pop();
    if (!control) return;
    event.preventDefault();
    control.focus();
    control.click();
  });
}
