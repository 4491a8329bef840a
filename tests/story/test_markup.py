import re

import pytest

from thdaw.story.markup import as_blocks, as_html


def test_emphasis_lists_and_links_are_formatted():
    html = as_html(
        "# Plan\n**Go** *now*\n\n- a\n- [map](https://example.com/m)\n\nhttp://example.org"
    )
    assert re.findall(r"<(\w+)", html) == [
        "p",
        "p",
        "strong",
        "em",
        "ul",
        "li",
        "li",
        "a",
        "p",
        "a",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[x](javascript:alert(1))",
        "[x](/t/abc/delete)",
        "<javascript:alert(1)>",
        "&lt;b&gt; 2 * 3 * 4",
    ],
)
def test_anything_else_stays_text(text):
    from html import unescape

    inside = re.fullmatch(r'<p dir="auto">([^<]*)</p>\n?', as_html(text))
    assert unescape(inside[1]) == text


def test_no_picture_is_fetched_from_elsewhere():
    assert "<img" not in as_html("![x](https://example.com/x.png)")


@pytest.mark.parametrize(
    "text", ["1928. One casino.", "476) Rome falls.", "Rain.\n\n1928. One casino.", "1. Go\n2077."]
)
def test_a_year_opens_a_sentence_and_not_a_list(text):
    assert text.split("\n")[-1] in as_html(text)
    assert as_blocks(text)[-1].spans[-1].text == text.split("\n")[-1]


def test_a_list_may_count_past_a_hundred():
    assert as_html("99. a\n100. b\n101. c").count("<li>") == 3
