// Says when the words on show go on below the edge: a phone draws no scroll bar until they are moved.

import { all } from "./page.js";

const SLACK = 4;

export function watchForMore() {
  const stage = document.getElementById("stage");
  if (!stage) return;
  const mark = () => {
    const [words] = all(stage, ".words");
    stage.toggleAttribute("data-more", Boolean(words) && words.scrollHeight - words.scrollTop - words.clientHeight > SLACK);
  };
  // It is told after the page has been laid out, so measuring costs nothing.
  const sizes = new ResizeObserver(mark);
  const follow = () => {
    sizes.disconnect();
    all(stage, ".words, .words > *").forEach((each) => sizes.observe(each));
  };
  new MutationObserver(follow).observe(stage, { childList: true, subtree: true });
  stage.addEventListener("scroll", mark, true);
  follow();
}
