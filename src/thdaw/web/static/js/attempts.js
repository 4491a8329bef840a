// Ids that let the server tell a second try from a second wish.

const KEY = "attempt";
let attempt = "";

// `crypto.randomUUID` needs a secure context, which a table on the Wi-Fi is not.
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((each) => String(each).padStart(10, "0")).join("");
}

/** The same, even after a reload, until this browser has been given a seat. */
export function attemptToJoin() {
  attempt ||= newId();
  try {
    attempt = localStorage.getItem(KEY) ?? attempt;
    localStorage.setItem(KEY, attempt);
  } catch {
    // This browser keeps nothing, so only a try from this very page is known again.
  }
  return attempt;
}

export function forgetAttempt() {
  try {
    localStorage.removeItem(KEY);
  } catch {
    // Then there is nothing to forget.
  }
}
