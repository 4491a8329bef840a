"""The dock's rows and the table's, crossed by seeded chance: faults lie in their combinations."""

import random
import re

import pytest

from tests.support.api import client
from tests.support.ready_made import ready_made, scenes, show

from .test_phones_of_any_height import STAKE
from .test_the_story_in_sight import settle

SIZES = ((320, 568), (360, 640), (390, 664), (568, 320))
CARDS = ("2C", "3H", "4C")
#: Marks the controls that must need no scroll, and counts them.
MARK = """() => [...document.querySelectorAll(`#turn > *, .next-steps > *, .who label, .closing a,
        .tools .button, .compromised-flag, #raised > :first-child .row > :first-child`)]
    .filter(it => it.toggleAttribute("data-needed", it.checkVisibility({visibilityProperty: true})))
    .length"""
SPILLS = """() => [...dock.children].some(it => it.offsetHeight && it.offsetTop < 0)
    ? ["the dock spills over the table"] : []"""


def in_the_last_scene(http, real):
    """It has three obstacles, two clocks and a Target."""
    table = ready_made(http, "winter")
    table.do("gm", "end_mission", won=False)
    if real:
        table.do("gm", "switch_deck", real=True)
    table.do("gm", "start_mission", target=0)
    settle(table)
    show(table, next(it for it in scenes(table) if it["name"] == "Sir Hoar at home"))
    return table


def extras_for(table, actor, other):
    def each(type, **fields):
        for who, card in (actor, "9S"), (other, "8S"):
            table.do("gm", type, **{name: it.format(who, card) for name, it in fields.items()})

    return {
        "talk": lambda: table.say(other, STAKE),
        "a hand up": lambda: table.write(other, "raise_hand", wish="act", suit="clubs", text=STAKE),
        "cards held": lambda: each("move_card", to="{0}", card="{1}"),
        "Compromised": lambda: table.do("gm", "edit_campaign", compromised=True),
        "a clock": lambda: table.write("gm", "add_clock", name="The tide"),
        "an advance": lambda: table.do("gm", "set_picks", character=actor, picks=1),
        "harm": lambda: table.do("gm", "deal_harm", characters=[actor], suit="clubs"),
    }


@pytest.mark.parametrize(
    ("outcome", "real", "finishing"),
    [("failure", True, True), ("triumph", False, True), ("critical_failure", True, False)],
)
def test_the_cards_and_the_next_action_stay_in_sight(person, site, outcome, real, finishing):
    with client(site.url) as http:
        table, story, faults = in_the_last_scene(http, real), [], []
        actor, other, *_ = table.view()["sheets"]
        people = {who: person("it").resume(table, who) for who in ("gm", actor)}

        def look(moment, wanted):
            story.append(moment)
            for who, someone in people.items():
                page = someone.catch_up(table.view()["version"]).page
                if moment in ("talk", "a hand up"):
                    someone.sees(STAKE, "#log")
                for width, height in SIZES:
                    page.set_viewport_size({"width": width, "height": height})
                    needed = someone.painted().page.evaluate(MARK)
                    found = someone.out_of_sight(wanted | {"[data-needed]": needed})
                    found += page.evaluate(SPILLS)
                    faults.extend(f"{story}, {who}, {width}x{height}: {it}" for it in found)

        page = people["gm"].page.content()
        aim = {"target": 0} if finishing else {"obstacle": re.search(r"obstacle=([\w-]+)", page)[1]}
        if not real:
            table.stack(*CARDS)
        call = {"character": actor, "suit": "clubs", "difficulty": 6, "stake": STAKE}
        table.do("gm", "call_challenge", **call, **aim)
        for card in CARDS:
            table.do(actor, "draw", **({"card": card} if real else {}))
        cards = {".spread li": 3, ".pile": 3}
        look("drawing", cards)
        table.do("gm", "set_outcome", outcome=outcome)
        extras = extras_for(table, actor, other)
        for name in random.Random(outcome).sample(sorted(extras), len(extras)):
            settle(table)
            extras[name]()
            settle(table)
            look(name, cards | {".verdict": 1})
        table.write("gm", "end_evening")
        for someone in people.values():
            someone.page.wait_for_selector(".closing")
        look("the evening's end", {".closing a": 1})
    assert not faults, "\n".join(faults)
