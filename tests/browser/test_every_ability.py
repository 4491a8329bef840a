"""Each ability, used by tapping. The GM grants it to Bruno, since any can be granted."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Person
from thdaw.rules import ABILITIES

MISSES = ("2H", "3H", "4H", "QS")
STEPS = {}


def reaching(*ids):
    return lambda steps: STEPS.update(dict.fromkeys(ids, steps))


def challenge(table, *top, who="JC", suit="clubs", base=3):
    table.stack(*top)
    table.call(who, suit, base)


def give(table, who, *cards):
    for card in cards:
        table.do("gm", "move_card", card=card, to=who)


def new_mission(table, **more):
    table.do("gm", "end_mission", won=False)
    table.do("gm", "start_mission", **more)


def harm(table, who, cause="none"):
    table.do("gm", "deal_harm", characters=[who], suit="clubs", cause=cause)


@pytest.fixture(scope="module")
def phone(browser, site):
    """One for all of these tests, since each has a table of its own."""
    bruno = Person(browser, site)
    yield bruno
    bruno.context.close()


@pytest.mark.parametrize("id", ABILITIES)
def test_it_can_be_reached_through_the_pages(phone, table, id):
    for face, sheet in table.view()["sheets"].items():
        for known in sheet["character"]["abilities"]:
            table.do("gm", "set_ability", character=face, ability=known, known=False)
    if ABILITIES[id].rank:
        table.do("gm", "set_ability", character="JC", ability=id)
    bruno = phone.resume(table, "JC")
    told = STEPS[id](table, bruno, id)
    assert bruno.sees(told, "#log").errors == []


@reaching("imposing", "commanding-aura")
def _(table, bruno, id):
    bruno.use(id)
    return bruno.words(f"ability.{id}.told", who="Bruno Vale")


@reaching("likeable")
def _(table, bruno, id):
    harm(table, "JC", "hearts")
    return "too Likeable"


@reaching("change-of-plan")
def _(table, bruno, id):
    table.do("gm", "start_session")
    bruno.tap("Steal A♥")
    return "Steals A♥"


@reaching("many-talents")
def _(table, bruno, id):
    challenge(table, *MISSES, "5H")
    bruno.draw(4).sees("Misses 4/5").draw()
    return "5 cards are Lost"


@reaching("call-in-a-debt")
def _(table, bruno, id):
    give(table, "QH", "7S")
    harm(table, "JC")
    bruno.tap("Call In a Debt from Vivian").sit(table, "QH").tap("Discard 7♠")
    return "pays a debt"


@reaching("by-a-hair")
def _(table, bruno, id):
    challenge(table, *MISSES)
    bruno.draw(4).tap("ability.by-a-hair.use").sees("Success", ".verdict")
    return "4 cards are Lost"


@reaching("teamwork")
def _(table, bruno, id):
    challenge(table, "2C", who="QH", base=4)
    bruno.tap("page.help.open").tap("Help with clubs")
    table.do("QH", "answer", choice="accept_help")
    bruno.draw().tap("ability.teamwork.use").sees("Teamwork −1")
    return "lowers the difficulty further"


@reaching("pay-the-price")
def _(table, bruno, id):
    for choice in ("+1 in clubs", "Take By a Hair", "Take Teamwork"):
        bruno.ability(id).tap(choice).tap("page.choices.for_good")
    return "gains Teamwork"


@reaching("foolish-enough")
def _(table, bruno, id):
    challenge(table, "2H")
    bruno.use(id).sees("Triumph", ".verdict")
    return "Foolish Enough to Work"


@reaching("just-in-case")
def _(table, bruno, id):
    challenge(table, "2H", "5C")
    bruno.draw().tap("Keep 5♣").sees("Hits 1/2")
    return "discards 2♥"


@reaching("in-your-place")
def _(table, bruno, id):
    harm(table, "QH")
    bruno.tap("Take the harm in Vivian")
    return "Bruno Vale is damaged"


@reaching("shortcut")
def _(table, bruno, id):
    new_mission(table)
    expect(bruno.page.locator(".pile.deck").get_by_label("Jack of clubs")).to_be_visible()
    return "knows a Shortcut"


@reaching("sacrifice")
def _(table, bruno, id):
    challenge(table, *MISSES)
    bruno.draw(4).tap("Lose Q♠")
    return "One card is Lost: Q♠"


@reaching("not-today")
def _(table, bruno, id):
    challenge(table, "8H", "3H")
    bruno.draw(2).tap("option.fold").sees("is Lost on 6 or higher", "dialog")
    bruno.tap("page.fold.confirm")
    return "8♥\ufe0e is safe"


@reaching("dependable")
def _(table, bruno, id):
    challenge(table, who="QH")
    bruno.tap("page.help.open").tap("ability.dependable.use")
    table.do("QH", "answer", choice="accept_help")
    return "proves Dependable"


@reaching("shield")
def _(table, bruno, id):
    give(table, "discard", "2H", "3H", "4H", "KH")
    harm(table, "JC")
    bruno.tap("Shield: lose 2♥\ufe0e 3♥\ufe0e 4♥")
    return "Shield stops the harm"


@reaching("self-reliant")
def _(table, bruno, id):
    challenge(table)
    bruno.use(id).sees("Hits 0/1")
    return "is Self-Reliant"


@reaching("in-reserve")
def _(table, bruno, id):
    # The die cannot be stacked from outside, so this one is played with a real one.
    table.do("gm", "end_mission", won=False)
    table.do("gm", "switch_deck", real=True)
    table.call("QH")
    table.do("QH", "draw", card="2C")
    table.do("QH", "fold")
    table.do("QH", "answer", choice="die", number=9)
    bruno.tap("Keep 2♣")
    table.call("KS")
    bruno.tap("option.wait").ability(id).tap("Offer 2♣")
    bruno.sit(table, "KS").tap("Play 2♣")
    return "Cheats with 2♣"


@reaching("foresight")
def _(table, bruno, id):
    challenge(table, who="QH")
    bruno.use(id).sees("page.felt.secret_top").ability(id).tap("ability.foresight.share")
    return "tells everyone that the top card is"


@reaching("all-in")
def _(table, bruno, id):
    give(table, "JC", "2H", "3H", "4H", "5H", "6H", "7H")
    challenge(table)
    bruno.ability(id).tap(bruno.page.locator("[name=cards][value='2H']"))
    bruno.tap(bruno.page.locator("[name=cards][value='7H']")).tap("Play these 5 cards")
    return "goes All In with 3♥"


@reaching("insider", "false-bottom", "always-ready")
def _(table, bruno, id):
    new_mission(table)
    bruno.ability(id).fill(f"ability.{id}.use", "A trombone").tap("page.choices.write")
    bruno.tap("page.nav.campaign").sees("A trombone", "#assets").tap("page.nav.play")
    return "A trombone"


@reaching("stakes")
def _(table, bruno, id):
    give(table, "JC", "10C")
    challenge(table, base=2)
    bruno.tap("page.choices.cheat")
    return "wins back the Stakes"


@reaching("something-extra")
def _(table, bruno, id):
    challenge(table, "2H", "3H", "KC")
    bruno.draw(3).tap("Steal 2♥").tap("Steal 3♥")
    return "Something Extra: 3♥"


@reaching("consolation-prize")
def _(table, bruno, id):
    challenge(table, *MISSES)
    bruno.draw(4).tap("Steal 4♥")
    return "Consolation Prize: 4♥"


@reaching("well-laid-plans")
def _(table, bruno, id):
    new_mission(table)
    expect(bruno.page.locator("#hand .card")).to_have_count(2)
    return "Well-Laid Plans"


@reaching("right-touch")
def _(table, bruno, id):
    challenge(table, suit="hearts")
    bruno.use(id).sees("Right Touch −1")
    return "has the Right Touch"


@reaching("in-my-way")
def _(table, bruno, id):
    bruno.ability(id).tap("−1 in spades").tap("page.choices.for_good")
    return "works alone from now on"


@reaching("more-muscle", "more-brains", "more-balance")
def _(table, bruno, id):
    table.do("gm", "end_mission", won=True)
    bruno.tap("page.sheet.advance").tap(f"ability.{id}.name").tap("page.sheet.take")
    return f"advances: {bruno.words(f'ability.{id}.name')}"
