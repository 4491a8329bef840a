// Components hold addresses relative to their table. Whose seat is asking is added here.

/**
 * A browser may hold several seats, the GM may be acting for a character, or the page may be the
 * shared screen. An address that says so itself is left alone, and `as=` is the seat's own.
 * @param {string} address
 * @param {boolean} [leaving] An address to go to names the seat only if this page's own does.
 */
export function fromThisSeat(address, leaving = false) {
  const url = new URL(address, document.baseURI);
  if (!document.querySelector("base") || !url.href.startsWith(document.baseURI)) return url;
  for (const [name, value] of new URLSearchParams(document.body.dataset.seat)) {
    const needless = leaving && name === "seat" && !new URLSearchParams(location.search).has(name);
    if (!needless && !url.searchParams.has(name)) url.searchParams.set(name, value);
  }
  if (url.searchParams.get("as") === "") url.searchParams.delete("as");
  return url;
}
