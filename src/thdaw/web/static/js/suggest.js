// The "suggest" buttons. An idea fills an empty field; anywhere else it is only offered.

import { all, ask, byId, on, stock, toast } from "./page.js";
import { shield } from "./shield.js";
import { goToStep } from "./steps.js";

/** @typedef {{text: string, blocks: string[], good: string, bad: string}} Idea */

const MOST_ROWS = 7;

/** @type {Map<string, Idea[]>} */
const tables = new Map();
/** What has been offered here, so that asking again gives something new. */
const offered = new Set();
/** @type {WeakMap<Element, string>} */
const suggested = new WeakMap();
/** @type {WeakMap<Element, Idea>} */
const onOffer = new WeakMap();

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
  return inputs(button.closest(".field"), "input, textarea")[0];
}

/**
 * Nobody wrote what is in it.
 * @param {HTMLInputElement} field
 */
function isFree(field) {
  return !field.value.trim() || field.value === suggested.get(field);
}

/**
 * @param {HTMLInputElement} field
 * @param {string} text
 */
function fill(field, text) {
  field.value = text;
  // An idea is read before it is used, so its field grows to show it.
  if (field instanceof HTMLTextAreaElement) {
    while (field.rows < MOST_ROWS && field.scrollHeight > field.clientHeight + 1) field.rows += 1;
  }
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * @param {HTMLInputElement} field
 * @param {Idea} idea
 */
function take(field, idea) {
  const group = field.closest("[data-idea], form");
  for (const box of idea.blocks.length ? inputs(group, "[type=checkbox][name$=blocks]") : []) {
    box.checked = idea.blocks.includes(box.value);
  }
  for (const answer of idea.good ? inputs(group, "[name=good], [name=bad]").filter(isFree) : []) {
    fill(answer, answer.name === "good" ? idea.good : idea.bad);
    suggested.set(answer, answer.value);
  }
  const adds = field.matches("textarea") && !isFree(field);
  fill(field, adds ? `${field.value.trimEnd()}\n${idea.text}` : idea.text);
  suggested.set(field, idea.text);
}

/**
 * @param {HTMLInputElement} field
 * @param {Idea} idea
 */
function offer(field, idea) {
  const place = /** @type {HTMLElement} */ (field.closest(".field")?.querySelector(".idea"));
  place.replaceChildren(/** @type {HTMLTemplateElement} */ (byId("idea")).content.cloneNode(true));
  all(place, "q")[0].textContent = idea.text;
  const adds = field.matches("textarea") && !isFree(field);
  all(place, `[data-take=${adds ? "use" : "add"}]`)[0].remove();
  onOffer.set(field, idea);
}

/** @param {HTMLElement} button */
async function suggest(button) {
  const ideas = await ideasFor(button.dataset.suggest ?? "");
  const written = new Set(inputs(document, "input, textarea").map((each) => each.value));
  const unused = ideas.filter((each) => !written.has(each.text));
  const pool = [unused.filter((each) => !offered.has(each.text)), unused, ideas].find((list) => list.length);
  if (!pool) return;
  const idea = pool[Math.floor(Math.random() * pool.length)];
  const field = fieldOf(button);
  offered.add(idea.text);
  (isFree(field) && !field.closest("[data-auto]") ? take : offer)(field, idea);
}

/**
 * Fills in every field but those that the reader wrote, and pronouns, which must fit the name.
 * @param {HTMLElement} button
 */
async function suggestAll(button) {
  for (const each of all(button.closest("[data-part], form") ?? document, "[data-suggest]:not([data-suggest=pronouns])")) {
    if (isFree(fieldOf(each))) await suggest(each);
  }
}

/**
 * Makes every step's choice at random, among those that are fit to be dealt, and fills in the rest.
 * @param {HTMLElement} button
 */
async function suggestWhole(button) {
  const form = /** @type {HTMLFormElement} */ (button.closest("form"));
  for (const step of all(form, "[data-choice]")) {
    const open = inputs(step, "[type=radio]:enabled");
    const face = inputs(form, "[name=face]:checked")[0]?.value;
    const fit = open.filter((each) => !each.matches(`[data-spare], [data-unfit~="${face}"]`));
    const choices = fit.length ? fit : open;
    const choice = choices[Math.floor(Math.random() * choices.length)];
    if (!choice) return;
    choice.checked = true;
    choice.dispatchEvent(new Event("change", { bubbles: true }));
  }
  goToStep(all(form, "[data-part]").length);
  await suggestAll(all(form, "[data-suggest-all]")[0]);
}

export function watchSuggestions() {
  const unreachable = () => toast(stock("unreachable"));
  on("click", "[data-suggest]", (button) => suggest(button).catch(unreachable));
  on("click", "[data-suggest-all]", (button) => suggestAll(button).catch(unreachable));
  on("click", "[data-suggest-whole]", (button) => shield(button, suggestWhole(button).catch(unreachable)));
  on("click", ".idea button", (button) => {
    const field = fieldOf(button);
    // A page may come with an offer already made.
    const text = button.closest(".idea")?.querySelector("q")?.textContent ?? "";
    const idea = onOffer.get(field) ?? { text, blocks: [], good: "", bad: "" };
    button.closest(".idea")?.replaceChildren();
    if (button.dataset.take) take(field, idea);
  });
}
