// On the table screen, whispers and knocks lie between the counts and the cards, or under the open
// line to write in.

import { all, byId } from "./page.js";

/** @param {HTMLElement} door */
function place(door) {
  const line = all(document, "#talk.open form")[0];
  door.classList.toggle("under-talk", !!line);
  // Measuring for an empty door would slow every card.
  if (!door.firstElementChild) return;
  const baize = byId("baize");
  const { left, width, top } = baize.getBoundingClientRect();
  const counts = top + byId("scroller").scrollTop + byId("piles").offsetHeight;
  const from = line ? line.getBoundingClientRect().bottom : counts;
  const until = line ? undefined : all(baize, ".spread")[0]?.getBoundingClientRect().top;
  const measures = { from, left, width, room: (until ?? innerHeight) - from };
  for (const [name, pixels] of Object.entries(measures)) door.style.setProperty(`--${name}`, `${pixels}px`);
}

export function watchDoor() {
  if (!document.body.matches(".play-page")) return;
  const door = byId("door");
  const sizes = new ResizeObserver(() => place(door));
  all(document, "#talk form, #baize, #piles, #felt").forEach((each) => sizes.observe(each));
  new MutationObserver(() => place(door)).observe(door, { childList: true });
}
