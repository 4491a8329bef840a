// Finding that something has no room, and marking the step that makes some.

import { all } from "./page.js";

/**
 * @param {HTMLElement} box
 * @param {string} step
 */
export function spare(box, step) {
  box.dataset.spared = `${box.dataset.spared ?? ""} ${step}`;
}

/**
 * Whether any of them reaches past the edge of the box.
 * @param {HTMLElement} box
 * @param {string} selector
 */
export function cuts(box, selector) {
  return all(box, selector).some((each) => {
    const [it, room] = [each, box].map((element) => element.getBoundingClientRect());
    return it.height && Math.max(room.left - it.left, it.right - room.right, room.top - it.top, it.bottom - room.bottom) > 1;
  });
}
