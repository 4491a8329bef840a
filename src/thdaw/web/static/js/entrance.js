// A link's token is after the `#`, so that it is in no request line and no log.

import { all, ask, reasonOf } from "./page.js";

export async function openEntrance() {
  const entrance = document.getElementById("entrance");
  if (!entrance) return;
  addEventListener("hashchange", () => location.reload());
  const token = location.hash.slice(1);
  const options = { method: "POST", body: new URLSearchParams({ token }) };
  const response = await ask(location.pathname + location.search, options).catch(() => null);
  const answer = response?.ok ? await response.json() : { ask: "refused", campaign: "" };
  if (answer.go) return location.replace(answer.go);

  const [heading] = all(entrance, "h1");
  const [part] = all(entrance, `[data-ask=${answer.ask}]`);
  heading.textContent = answer.campaign || heading.dataset.refused;
  if (answer.ask === "refused") part.textContent = await reasonOf(response);
  part.querySelector("[name=token]")?.setAttribute("value", token);
  part.hidden = false;
  all(part, "[name=name]")[0]?.focus();
}
