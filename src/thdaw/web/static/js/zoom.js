// A picture on the whole screen, where it can be magnified and dragged about.

import { all, byId, on } from "./page.js";

const STEPS = [1, 2.5, 5];
const A_DRAG = 6;

export function watchZoom() {
  const viewer = /** @type {HTMLDialogElement} */ (all(/** @type {HTMLTemplateElement} */ (byId("viewer")).content, "dialog")[0]);
  const [frame] = all(viewer, "div");
  let step = 0;
  let dragged = 0;

  /**
   * The spot at these coordinates stays where it is.
   * @param {number} to
   */
  function magnify(to, x = innerWidth / 2, y = innerHeight / 2) {
    const next = Math.max(0, Math.min(to, STEPS.length - 1));
    const ratio = STEPS[next] / STEPS[step];
    const [left, top] = [(frame.scrollLeft + x) * ratio - x, (frame.scrollTop + y) * ratio - y];
    step = next;
    frame.style.setProperty("--zoom", String(STEPS[step]));
    frame.scrollTo(left, top);
  }

  on("click", "[data-zoom]", (button) => {
    const picture = /** @type {HTMLImageElement} */ (all(button, "img")[0].cloneNode());
    picture.draggable = false;
    frame.replaceChildren(picture);
    document.body.append(viewer);
    viewer.showModal();
    magnify(0);
  });
  on("click", "#zoom button", (button) => {
    const by = Number(button.getAttribute("value"));
    if (by) magnify(step + by);
    else viewer.close();
  });
  frame.addEventListener("pointerdown", () => (dragged = 0));
  // A finger scrolls by itself.
  frame.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || !event.buttons) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    frame.scrollBy(-event.movementX, -event.movementY);
  });
  frame.addEventListener("click", (event) => dragged < A_DRAG && magnify((step + 1) % STEPS.length, event.clientX, event.clientY));
  viewer.addEventListener("close", () => viewer.remove());
  addEventListener("popstate", () => viewer.close());
}
