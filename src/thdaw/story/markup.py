"""Simple formatting in people's writing: emphasis, lists, quotations and links. Never HTML."""

import re
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULES = ("emphasis", "strikethrough", "link", "autolink", "linkify", "escape", "newline")
_BLOCKS = ("list", "blockquote", "heading")
_SAFE_ADDRESS = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
_MAY_BE_MARKED = re.compile(r"[*_~\[<\\\n]|://|^\s*([-+>#]|\d+[.)])")


@cache
def parser() -> "MarkdownIt":
    """It is slow to import, and most lines of talk have no need of it."""
    from markdown_it import MarkdownIt

    options = {"breaks": True, "linkify": True, "maxNesting": 8}
    markdown: Any = MarkdownIt("zero", options).enable([*_RULES, *_BLOCKS])
    markdown.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    markdown.validateLink = lambda url: bool(_SAFE_ADDRESS.match(url))
    made: MarkdownIt = markdown
    return made


@lru_cache(maxsize=512)
def as_html(text: str) -> str:
    """Each block takes its direction from its own first letters."""
    if not _MAY_BE_MARKED.search(text):
        return f'<p dir="auto">{escape(text)}</p>' if text else ""
    markdown = parser()
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            # The page's own headings are its outline.
            token.tag, token.attrs = "p", {"class": "title"} if token.nesting > 0 else {}
        if token.nesting > 0 and token.level == 0:
            token.attrs["dir"] = "auto"
        for inner in token.children or ():
            if inner.type == "link_open":
                inner.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return html
