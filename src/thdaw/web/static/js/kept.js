// Texts that the server does not have yet, kept on this device through reloads and other tabs.

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {number} at When it was last changed.
 * @property {Errand} [errand] Where it goes by itself. Without one, it waits for its form's button.
 * @property {string} [began] What its field said before it was typed in.
 * @property {{id: string, text: string}} [sent] On its way, or never answered. It goes again first.
 * @property {string} [refusal] Why the table will not take it.
 * @property {string} [place] The page or the panel that has its field.
 * @property {Played} [played] It went with a move, and is kept in case that is undone.
 * @property {boolean} [choice] A box or a list, and not something written.
 */

/**
 * @typedef {object} Errand
 * @property {string} [id] Made with it, since every open tab may send it. One that an older page kept has none.
 * @property {string} url
 * @property {string} fields The rest of its form.
 * @property {string} name Its field's.
 * @property {number} due
 * @property {string} [from] The key of the field that it has left, if it is a line in a queue.
 * @property {[string, string][]} [lists] The key and the value of each list beside that field, such as who hears it.
 */

/**
 * @typedef {object} Played
 * @property {string} from The key of its field.
 * @property {number} after The move made a version above this one,
 * @property {number} by and no later than this one.
 */

const LIFETIME = 60 * 24 * 3600 * 1000;
const table = document.querySelector("base")?.getAttribute("href") ?? "";
// Two seats in one browser do not see each other's. The GM's own stay theirs while acting for someone.
const PREFIX = `draft ${table} ${new URLSearchParams(document.body.dataset.seat).get("seat") ?? ""} `;

/** @type {Map<string, Draft>} */
export const drafts = new Map();
/** The keys of those that the browser would not store, and that end with this page. */
const fragile = new Set();

/**
 * @param {string} key
 * @param {Draft | null} draft
 */
export function keep(key, draft) {
  if (draft) drafts.set(key, draft);
  else drafts.delete(key);
  fragile.delete(key);
  try {
    if (draft) localStorage.setItem(PREFIX + key, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + key);
  } catch {
    if (draft && !draft.played) fragile.add(key);
  }
}

function read() {
  for (const key of [...drafts.keys()]) if (!fragile.has(key)) drafts.delete(key);
  try {
    for (const name of Object.keys(localStorage).filter((each) => each.startsWith("draft "))) {
      const draft = JSON.parse(localStorage.getItem(name) ?? "");
      if (Date.now() - draft.at > LIFETIME) localStorage.removeItem(name);
      else if (name.startsWith(PREFIX)) drafts.set(name.slice(PREFIX.length), draft);
    }
  } catch {
    // This browser keeps nothing, and the page asks before it is left.
  }
}

/** @param {(gone: string[]) => void} changed Called when another tab or page has changed them. */
export function watchKept(changed) {
  const readAgain = () => {
    const before = [...drafts.keys()];
    read();
    changed(before.filter((key) => !drafts.has(key)));
  };
  addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && readAgain());
  addEventListener("pageshow", (event) => event.persisted && readAgain());
  addEventListener("beforeunload", (event) => fragile.size && event.preventDefault());
  readAgain();
}

/** @param {(draft: Draft) => unknown} wanted */
export function writtenText(wanted = () => true) {
  return joined([...drafts.values()].filter(wanted));
}

/** The texts of the table, and the seat if any, that the address names. */
export function leftBehind() {
  const seat = new URLSearchParams(location.search).get("seat");
  const prefix = `draft ${location.pathname.match(/^.*\/t\/[^/]+/)?.[0]}/ ${seat ? `${seat} ` : ""}`;
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
    return joined(names.map((name) => JSON.parse(localStorage.getItem(name) ?? "")));
  } catch {
    return "";
  }
}

/** @param {Draft[]} some */
function joined(some) {
  const written = some.filter((each) => !each.choice && !each.played && each.text.trim());
  return written.sort((a, b) => a.at - b.at).map((each) => each.text).join("\n\n");
}
