"""Simple formatting in people's writing: emphasis, lists, quotations and links. Never HTML."""

import re
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_RULES = ("emphasis", "strikethrough", "link", "autolink", "linkify", "escape", "newline")
_BLOCKS = ("list", "blockquote", "heading")
_SAFE_ADDRESS = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
_MAY_BE_MARKED = re.compile(r"[*_~\[<\\\n]|://|^\s*([-+>#]|\d+[.)])")
_LONG_NUMBER = re.compile(r"^([-+*> \t]*)(\d{3,9})([.)])(?!\S)", re.MULTILINE)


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


def _parsed(text: str) -> list["Token"]:
    """A line that opens with a year is a sentence. A list has to count its way that far."""
    numbers = {99}

    def escaped(line: re.Match[str]) -> str:
        if int(line[2]) - 1 not in numbers:
            return f"{line[1]}{line[2]}\\{line[3]}"
        numbers.add(int(line[2]))
        return line[0]

    return parser().parse(_LONG_NUMBER.sub(escaped, text))


@lru_cache(maxsize=512)
def as_html(text: str) -> str:
    """Each block takes its direction from its own first letters."""
    if not _MAY_BE_MARKED.search(text):
        return f'<p dir="auto">{escape(text)}</p>' if text else ""
    markdown = parser()
    tokens = _parsed(text)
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


class Span(NamedTuple):
    """Text in one style. It may hold line breaks."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    link: str = ""


class Block(NamedTuple):
    """A paragraph."""

    spans: tuple[Span, ...]
    #: What it lies in, outermost first: `>` for a quotation, or a list item's `-` or `1.`.
    #: An item's later paragraphs have spaces in its place.
    within: tuple[str, ...] = ()
    title: bool = False


def as_blocks(text: str) -> list[Block]:
    """For what lays a text out itself."""
    if not _MAY_BE_MARKED.search(text):
        return [Block((Span(text.strip()),))] if text.strip() else []
    blocks: list[Block] = []
    within: list[str] = []
    tokens = _parsed(text)
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "blockquote_open":
            within.append(">")
        elif token.type == "list_item_open":
            within.append(f"{token.info}." if token.info else "-")
        elif token.type in ("blockquote_close", "list_item_close"):
            within.pop()
        is_empty_item = token.type == "list_item_close" and before and before.nesting > 0
        if token.type == "inline" or is_empty_item:
            title = bool(before and before.type == "heading_open")
            spans = _spans(token) if token.type == "inline" else (Span(_mark_of(before)),)
            blocks.append(Block(spans, tuple(within), title))
            within = [each if each == ">" else " " * len(each) for each in within]
    return blocks


def _mark_of(item: "Token | None") -> str:
    """A line that says only `12.` is an empty item to the parser."""
    return item.info + item.markup if item else ""


def _spans(inline: "Token") -> tuple[Span, ...]:
    spans: list[Span] = []
    depth, link = {"strong": 0, "em": 0, "s": 0}, ""
    for token in inline.children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "a":
            link = str(token.attrs.get("href", ""))
        elif text := "\n" if token.tag == "br" else token.content:
            spans.append(Span(text, depth["strong"] > 0, depth["em"] > 0, depth["s"] > 0, link))
    return tuple(spans)


@lru_cache(maxsize=512)
def as_inline_html(text: str) -> str:
    """For inside a line or a label, where no block may go. Each paragraph is a line of its own."""
    lines = []
    for block in as_blocks(text):
        spans = "".join(map(_tagged, styled(block)))
        lines.append(f"{mark} {spans}" if (mark := bullet_of(block)) else spans)
    return "\n".join(lines)


def styled(block: Block, *, italic: bool = False) -> list[Span]:
    """A title is bold, and a quotation leans. In a text that leans, emphasis stands upright."""
    leans = italic != (">" in block.within)
    return [
        it._replace(bold=it.bold or block.title, italic=it.italic != leans) for it in block.spans
    ]


def bullet_of(block: Block) -> str:
    return next((it for it in reversed(block.within) if it.strip(" >")), "").replace("-", "•")


def _tagged(span: Span) -> str:
    html = escape(span.text)
    for tag, is_on in (("strong", span.bold), ("em", span.italic), ("s", span.struck)):
        html = f"<{tag}>{html}</{tag}>" if is_on else html
    if span.link:
        return f'<a href="{escape(span.link)}" target="_blank" rel="noopener noreferrer">{html}</a>'
    return html


def as_plain(text: str) -> str:
    """Without its marks, but for those of lists. A link keeps its address."""
    paragraphs = []
    for block in as_blocks(text):
        marks = "".join(f"{each} " for each in block.within)
        said = [
            f"{span.text} ({span.link})" if span.link not in ("", span.text) else span.text
            for span in block.spans
        ]
        paragraphs.append(("\n" if block.within else "\n\n") + marks + "".join(said))
    return "".join(paragraphs).strip()
