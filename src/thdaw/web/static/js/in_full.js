// Words that the table has had to cut short, such as a stake or Fate's answer, open in full at a tap.

import { all, byId, on } from "./page.js";
import { showPanel } from "./panel.js";

const WORDS = ".heading h2, .stake, .verdict > p + p, .with-heading .still .written";

/** @param {HTMLElement} box */
const isCut = (box) => !box.offsetHeight || box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * @param {string} tag
 * @param {Element} from
 */
const copy = (tag, from) => Object.assign(document.createElement(tag), { textContent: from.textContent, dir: "auto" });

export function watchCutWords() {
  on("click", ".play-page #felt :is(.stake, .verdict, .texts)", (_, { target }) => {
    const felt = byId("felt");
    const [[kind], words] = [all(felt, ".heading .kind"), all(felt, WORDS)];
    if (!kind || /** @type {Element} */ (target).closest("a") || ![...words, ...all(felt, ".texts")].some(isCut)) return;
    const title = Object.assign(copy("h2", kind), { id: "panel-title" });
    showPanel([title, ...words.map((each) => copy("p", each))].map((each) => each.outerHTML).join(""));
  });
}
