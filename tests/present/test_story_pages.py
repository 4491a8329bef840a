"""Reading the story back, a page at a time."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.random_play import random_campaign
from tests.support.screens import ENGLISH
from thdaw import rules
from thdaw.present.story.lines import TalkEntry
from thdaw.present.story.pages import Stretch, history_page_of, latest_page_of
from thdaw.present.table.log import LogChallenge, whole_log
from thdaw.story import Reading
from thdaw.story.items import Entry
from thdaw.story.writing import LATEST_ENTRIES

LINES, ENTRIES = 90, 60


def read_back(view, lines, talk):
    """Each page's entries, following "Earlier" to the beginning."""
    page = latest_page_of(view, ENGLISH, Reading(tuple(talk[-LATEST_ENTRIES:])))
    for _ in lines:
        yield from page.log.entries
        if page.earlier is None:
            return
        asked = dict(parse_qsl(urlsplit(page.earlier.href).query))
        played = [each for each in lines if each.version < int(asked["before"])]
        oldest = played[-LINES:][0].version if played else 0
        played = [each for each in played if each.version >= oldest]
        said = talk[: int(asked.get("entry", len(talk)))][-ENTRIES:]
        more = len(played) >= LINES, len(said) >= ENTRIES
        stretch = Stretch(played, more[0], said, more[1], asked.get("entry", ""))
        page = history_page_of(view, ENGLISH, stretch)
    pytest.fail("The pages never end.")


def calls(entries):
    return sorted((it.version, len(it.lines)) for it in entries if isinstance(it, LogChallenge))


@pytest.mark.parametrize(("seed", "talk_a_move"), [(0, 0), (1, 0), (2, 1), (3, 3), (4, 8)])
def test_no_challenge_is_cut_in_two_and_nothing_is_lost_or_told_twice(seed, talk_a_move):
    lines, talk = [], []
    for number, turn in enumerate(random_campaign(seed, 200)):
        lines += [each.line for each in turn.events if isinstance(each, rules.Told)]
        for _ in range(talk_a_move):
            talk.append(Entry(str(len(talk)), 0, turn.after.version, 0, rules.GM, "Hm."))
        if number % 25 == 24:
            view = rules.view(turn.after, rules.SCREEN)
            read, whole = list(read_back(view, lines, talk)), whole_log(view, ENGLISH, lines)
            assert calls(read) == calls(whole.entries)
            heard = [each.id for each in read if isinstance(each, TalkEntry)]
            assert [it for it in heard if it.isdigit()] == [each.id for each in talk[::-1]]
