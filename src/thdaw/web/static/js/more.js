// Says when the words on show, or the GM's cues, go on below the edge: a phone draws no scroll bar until they are moved.
// Nobody can scroll the shared screen, so there they shrink until they fit.

import { all } from "./page.js";

const SLACK = 4;
const SCALES = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52];

/** @param {HTMLElement} stage */
function shrinkToFit(stage) {
  const [words] = all(stage, ".words");
  if (!words) return;
  for (const scale of SCALES) {
    stage.style.setProperty("--fit", String(scale));
    if (words.scrollHeight - words.clientHeight <= SLACK) return;
  }
}

export function markMoreCues() {
  const boxes = all(document, "#cues, .cue.brief, .cue.prepared, .prepared > .formatted");
  // All are measured before any is changed.
  for (const { style, whole, ...parts } of boxes.map((it) => ({ style: it.style, whole: it.scrollHeight, above: it.scrollTop, seen: it.clientHeight }))) {
    for (const [name, pixels] of Object.entries(parts)) {
      style.setProperty(`--${name}`, whole - parts.seen > SLACK ? `${(100 * pixels) / whole}%` : "");
    }
  }
}

export function watchForMore() {
  document.getElementById("cues")?.addEventListener("scroll", markMoreCues, true);
  const stage = document.getElementById("stage");
  if (!stage) return;
  const mark = () => {
    const [words] = all(stage, ".words");
    stage.toggleAttribute("data-more", Boolean(words) && words.scrollHeight - words.scrollTop - words.clientHeight > SLACK);
  };
  // It is told after the page has been laid out, so measuring costs nothing.
  const sizes = new ResizeObserver(() => {
    mark();
    // An observer may not resize what it watches.
    if (stage.closest(".screen-page")) requestAnimationFrame(() => shrinkToFit(stage));
  });
  const follow = () => {
    sizes.disconnect();
    all(stage, ".words, .words > *").forEach((each) => sizes.observe(each));
  };
  new MutationObserver(follow).observe(stage, { childList: true, subtree: true });
  stage.addEventListener("scroll", mark, true);
  // The arrow is drawn by the article itself.
  stage.addEventListener("click", ({ target }) => {
    const [words] = all(stage, ".words");
    if (target === words?.parentElement) words.scrollBy(0, words.clientHeight * 0.7);
  });
  follow();
}
