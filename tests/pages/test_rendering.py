"""Every region and panel renders, for every seat, wherever random play leads."""

import pytest

from tests.support.random_play import SEATS, random_campaign
from thdaw import rules
from thdaw.web.pages.page import Page
from thdaw.web.pages.reader import PREFERENCES, Reader
from thdaw.web.pages.regions import PAGES, render_regions
from thdaw.web.pages.rendering import render
from thdaw.web.pages.table import GM_PANELS, PANELS
from thdaw.words import LANGUAGES, words_for

QUERY = {"face": "JC", "card": "2D", "target": "1", "suit": "clubs", "adjustment": "-9"}


def page_for(state, seat, language):
    reader = Reader(words_for(language), "", {name: v[0] for name, v in PREFERENCES.items()})
    return Page(reader, "table", rules.view(state, seat), frozenset({"ann"}))


@pytest.mark.parametrize("seed", range(4))
def test_the_play_page_has_a_control_for_every_option(seed):
    for count, turn in enumerate(random_campaign(seed, 120)):
        state = turn.after
        asked = [seat for seat in SEATS if state.character_of(seat.id) in state.waiting]
        page = page_for(state, (asked or SEATS)[0], LANGUAGES[count % len(LANGUAGES)])
        text = "".join(render_regions(page, "play", "", {}).values()).replace("&#34;", '"')
        for option in page.view.options + page.view.forms:
            command = option.command.as_json()
            named = [command["type"], *command.get("cards", ()), command.get("ability", "")]
            assert all(f'"{name}"' in text for name in named if name), command


@pytest.mark.parametrize("seed", [4, 5])
def test_a_reused_region_equals_a_fresh_one(seed):
    memo = {}
    for turn in random_campaign(seed, 110):
        acting = rules.Seat(rules.GM, next(iter(turn.after.characters), None))
        for seat in (*SEATS[:3], acting):
            page = page_for(turn.after, seat, "en")
            assert render_regions(page, "play", "", memo) == render_regions(page, "play", "", {})


@pytest.mark.parametrize("seed", range(6, 10))
def test_every_page_and_panel_renders(seed):
    for count, turn in enumerate(random_campaign(seed, 200)):
        if count % 23:
            continue
        face = next(iter(turn.after.characters), "JC")
        for seat in (*SEATS[:2], rules.SCREEN):
            page = page_for(turn.after, seat, LANGUAGES[count % len(LANGUAGES)])
            for name in PAGES:
                for region, text in render_regions(page, name, face, {}).items():
                    assert f'id="{region}"' in text and "None" not in text, region
            for name in PANELS | (GM_PANELS if page.gm else set()):
                query = QUERY | {"face": face, "character": face}
                text = render(page.reader, f"panels/{name}.html", p=page, v=page.view, q=query)
                assert "None" not in text, name
