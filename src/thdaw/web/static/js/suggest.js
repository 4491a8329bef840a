// The "suggest" buttons.

import { all, ask, on, stock, toast } from "./page.js";

/** @typedef {{text: string, blocks: string[], good: string, bad: string}} Idea */

/** @type {Map<string, Idea[]>} */
const tables = new Map();
/** What has been offered here, so that asking again gives something new. */
const offered = new Set();

/** @param {string} field */
async function ideasFor(field) {
  const chosen = /** @type {HTMLSelectElement | null} */ (document.querySelector("[name=genre]"));
  const genre = encodeURIComponent(chosen?.value ?? document.body.dataset.genre ?? "");
  const { root } = document.documentElement.dataset;
  const url = `${root}/suggestions/${field}?genre=${genre}&lang=${document.documentElement.lang}`;
  if (!tables.has(url)) tables.set(url, await (await ask(url)).json());
  return tables.get(url) ?? [];
}

/**
 * @param {ParentNode | null | undefined} within
 * @param {string} selector
 */
function inputs(within, selector) {
  return /** @type {HTMLInputElement[]} */ (within ? all(within, selector) : []);
}

/** @param {HTMLElement} button */
function fieldOf(button) {
  return inputs(button.parentElement, "input, textarea")[0];
}

/** @param {HTMLElement} button */
async function suggest(button) {
  const ideas = await ideasFor(button.dataset.suggest ?? "");
  const written = new Set(inputs(document, "input, textarea").map((each) => each.value));
  const unused = ideas.filter((each) => !written.has(each.text));
  const pool = [unused.filter((each) => !offered.has(each.text)), unused, ideas].find((list) => list.length);
  if (!pool) return;
  const idea = pool[Math.floor(Math.random() * pool.length)];
  offered.add(idea.text);

  const field = fieldOf(button);
  const group = button.closest("[data-idea], form");
  field.value = idea.text;
  for (const box of idea.blocks.length ? inputs(group, "[type=checkbox][name$=blocks]") : []) {
    box.checked = idea.blocks.includes(box.value);
  }
  for (const answer of idea.good ? inputs(group, "[name=good], [name=bad]") : []) {
    answer.value = answer.name === "good" ? idea.good : idea.bad;
  }
  field.dataset.suggested = idea.text;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Fills in every field but those that the reader wrote, and pronouns, which must fit the name.
 * @param {HTMLElement} button
 */
async function suggestAll(button) {
  for (const each of all(button.closest("form") ?? document, "[data-suggest]:not([data-suggest=pronouns])")) {
    const field = fieldOf(each);
    if (!field.value || field.value === field.dataset.suggested) await suggest(each);
  }
}

export function watchSuggestions() {
  const unreachable = () => toast(stock("unreachable"));
  on("click", "[data-suggest]", (button) => suggest(button).catch(unreachable));
  on("click", "[data-suggest-all]", (button) => suggestAll(button).catch(unreachable));
}
