// A scene's obstacles lie side by side. Each names the next, and a tap on that name brings it in.
// The name can take the focus, or a phone would give its taps to the nearest button.

import { on } from "./page.js";

export function watchWays() {
  on("click", ".ways p small", (name) => {
    name.closest("[role=group]")?.nextElementSibling?.scrollIntoView({ block: "nearest", inline: "start" });
  });
}
