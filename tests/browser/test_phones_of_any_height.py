"""The table gives way in steps, so its faults lie between the sizes that other tests look at."""

import re
from itertools import product

import pytest

from tests.support.api import client
from tests.support.browser import SERVER_SETTINGS
from tests.support.ready_made import ready_made, scenes, show
from tests.support.server import ROLLING_TENS, Server

from .test_the_story_in_sight import settle

SIZES = list(product((320, 360), range(568, 810, 22)))
#: Each of the GM's clocks that runs into the next.
OVERLAPS = """() => [...document.querySelectorAll(".aim .inline")]
    .filter(it => it.querySelector("button").offsetWidth > it.offsetWidth + 1)
    .map(() => "a clock overlaps")"""
STAKE = "Seven decks of wire, with bare hands, and nobody there to catch you."


def faults_at(sizes, someone, table, moment, wanted, script):
    page = someone.catch_up(table.view()["version"]).page
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found = someone.out_of_sight(wanted | {".pile": 3}) + page.evaluate(script)
        yield from (f"{moment}, {width}x{height}: {each}" for each in found)


@pytest.fixture
def landfall(site):
    with client(site.url) as http:
        yield ready_made(http, "landfall")


@pytest.mark.parametrize(("who", "language"), [("gm", "en"), ("KH", "it")])
def test_the_cards_are_clear_of_the_words_and_no_clock_lies_on_another(
    person, landfall, who, language
):
    table, faults = landfall, []
    someone = person(language).resume(table, who)

    def look(moment, wanted):
        faults.extend(faults_at(SIZES, someone, table, moment, wanted, OVERLAPS))

    look("at first", {})
    table.do("gm", "move_card", card="AS", to="KH")
    table.stack("2C", "3C", "4C")
    show(table, scenes(table)[0])
    seat = {"cookie": f"thdaw_seat_{table.id}={table.tokens['gm']}"}
    obstacle = re.search(r"obstacle=([\w-]+)", table.http.get(f"/t/{table.id}", headers=seat).text)
    call = {"character": "KH", "suit": "clubs", "difficulty": 6, "stake": STAKE}
    table.do("gm", "call_challenge", obstacle=obstacle[1], **call)
    for _ in range(3):
        table.do("KH", "draw")
    table.say("JH", "Can I hold the brake? It looks as if it might slip.")
    someone.sees("the brake", "#log")
    look("drawing", {".spread li > .card": 3})
    table.do("gm", "set_outcome", outcome="success")
    settle(table)
    table.write("gm", "say", text="The needle settles on the right number. " * 4)
    someone.sees("The needle", "#log")
    cards = {".spread li > .card": 3, ".verdict": 1}
    look("narrated", cards)
    table.do("gm", "set_outcome", outcome="failure")
    settle(table)
    look("overruled", cards)
    table.do("gm", "deal_harm", characters=["KH"], suit="clubs")
    settle(table)
    table.say("JH", "Are you hurt?")
    someone.sees("you hurt?", "#log")
    look("hurt", cards | {".notice.bad, .notice.yours": 1})
    assert not faults, "\n".join(faults)


def test_talk_hides_no_prepare_and_the_gm_reads_the_plan_and_fates_answer(person, landfall):
    table, size = landfall, {"width": 360, "height": 680}
    show(table, scenes(table)[0])
    gm, noor = (person(size=size).resume(table, who) for who in ("gm", "JH"))
    table.do("gm", "call_challenge", character="KH", suit="clubs", difficulty=4, stake=STAKE)
    table.do("JH", "prepare", when="failure", plan="I kill the lights")
    table.say("JH", STAKE)
    assert noor.sees(STAKE, "#said").out_of_sight({".notice.aside": 1}) == []
    table.do("gm", "set_outcome", outcome="failure")
    while table.view()["waiting"] != ["gm"]:
        table.do(table.view()["waiting"][0], "answer", choice="pass")
    gm.catch_up(table.view()["version"]).sees("I kill the lights", "#prompt")
    assert gm.out_of_sight({"#prompt .question": 1, "#prompt button": 1}) == []
    settle(table)
    table.do("JH", "tempt_fate", question="Is the key here?", good="Yes", bad="No")
    while table.view()["waiting"]:
        table.send(*table.next_move())
    gm.catch_up(table.view()["version"]).sees("Is the key here?", "#felt")
    assert gm.out_of_sight({"#felt .stake": 1, ".verdict p + p": 1}) == []


#: Cards may lie over one another, but each shows its rank, and no label runs into the next.
FANNED = """() => {
    const cards = [...document.querySelectorAll(".spread li > .card, .hand .card:not(.slot)")];
    const hidden = cards.filter(card => {
        const {left, top, height} = card.getBoundingClientRect();
        const above = [0.2, 0.8].map(y => document.elementFromPoint(left + 5, top + height * y));
        return above.some(each => !card.parentElement.contains(each));
    });
    const aim = document.getElementById("aim").getBoundingClientRect();
    const boxes = all => [...document.querySelectorAll(all)].map(it => it.getBoundingClientRect());
    const tags = boxes(".tag");
    const meet = (a, b) => b && a.width > 1 && a.top === b.top && a.right > b.left - 1;
    const room = document.querySelector(".spread").getBoundingClientRect();
    const slots = [...document.querySelectorAll(".spread li")];
    const odds = boxes(".hand .odds");
    return [
        slots.some(it => it.offsetHeight * new Set(slots.map(it => it.offsetTop)).size
            > room.height + 4) && "the cards spill",
        odds.some((each, at) => meet(each, odds[at + 1])) && "a chance is cut short",
        hidden.length && "a card is hidden",
        cards.some(it => it.getBoundingClientRect().top < aim.bottom - 2) && "a card is on the aim",
        tags.some((each, at) => meet(each, tags[at + 1])) && "two labels meet",
    ].filter(Boolean);
}"""


@pytest.fixture(scope="module")
def unlucky(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unlucky")
    with Server(folder, env=SERVER_SETTINGS, program=ROLLING_TENS) as running:
        yield running


@pytest.mark.parametrize(("who", "language"), [("gm", "en"), ("KS", "it")])
def test_a_long_failure_of_a_compromised_crew_fits_a_small_phone(person, unlucky, who, language):
    with client(unlucky.url) as http:
        table, faults = ready_made(http, "meridian"), []
        someone = person(language, unlucky).resume(table, who)

        def look(moment, wanted):
            faults.extend(faults_at(SIZES[::2], someone, table, moment, wanted, FANNED))

        show(table, scenes(table)[0])
        table.do("gm", "edit_campaign", compromised=True)
        held = ["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "2S", "3S"]
        for card in *held, "8H", "9H":
            table.do("gm", "move_card", card=card, to="KS")
        table.stack("2H", "3H")
        table.call("KS", "clubs", 8)
        for card in held:
            table.do("KS", "cheat", card=card)
        table.do("KS", "draw")
        flag = {".compromised-flag": 1}
        look("drawing", flag)
        table.do("KS", "draw")
        look("asked", flag | {"#prompt [value*='\"pass\"']": 1, ".verdict": 1})
        settle(table)
        look("settled", flag | {".verdict": 1})
        table.say("QH", "Are you hurt?")
        table.do("gm", "deal_harm", characters=["KS"], suit="clubs")
        settle(table)
        look("hurt", flag | {".verdict": 1})
    assert not faults, "\n".join(faults)


def test_the_last_of_a_round_of_reactions_fits_with_an_advance_and_a_full_hand(person, site):
    with client(site.url) as http:
        table, faults = ready_made(http, "meridian"), []
        people = {who: person("it").resume(table, who) for who in ("JC", "KS")}
        show(table, scenes(table)[0])
        for card in (f"{rank}{suit}" for suit in "HS" for rank in range(2, 8)):
            table.do("gm", "move_card", card=card, to="KS")
        for who in people:
            table.do("gm", "set_picks", character=who, picks=1)
        table.stack("2D", "3D", "4D")
        call = {"character": "JC", "also": ["KS"], "reaction": True, "stake": STAKE}
        table.do("gm", "call_challenge", suit="clubs", difficulty=6, **call)
        table.do("gm", "set_outcome", outcome="failure")
        while table.view()["challenge"]["facts"]["who"] == "JC":
            table.send(*table.next_move())
        table.do("KS", "draw")
        sideways = [(568, 320), (844, 340)]
        faults += faults_at(sideways, people["KS"], table, "drawing", {}, FANNED)
        for _ in range(2):
            table.do("KS", "draw")
        settle(table)
        faults += faults_at(SIZES, people["JC"], table, "own", {".notice.yours": 1}, FANNED)
        table.say("QH", "Are you hurt?")
        wanted = {".spread li > .card": 3, ".verdict": 1}
        for who in people:
            people[who].sees("Are you hurt?", "#log")
            faults += faults_at(SIZES, people[who], table, who, wanted, FANNED)
    assert not faults, "\n".join(faults)
