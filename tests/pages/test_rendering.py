"""The HTML of every seat, wherever random play leads."""

import json
import re
from collections import Counter
from functools import cache
from html import unescape
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.random_play import SEATS, random_campaign
from thdaw import rules
from thdaw.present.pages.forecast import forecast_page_of
from thdaw.present.panels.by_name import GM_PANELS, PANELS, Asked
from thdaw.present.screens import LIVE_PAGES, Public, screen_of
from thdaw.present.table.log import LogChallenge
from thdaw.rules.seat.view_builder import ViewBuilder
from thdaw.story import Reading
from thdaw.web.components import Components, components_for, rendering
from thdaw.web.pages.reader import Reader
from thdaw.web.pages.updates import Updates
from thdaw.words import LANGUAGES, words_for

ONLINE = frozenset({"ann"})
QUERY = {"card": "2D", "target": "1", "suit": "clubs", "adjustment": "-9", "topic": "character"}
#: Seeded campaigns, with what each is to begin with: secret hands, and a real deck.
GAMES = [(1, "secret", False), (2, "secret", False), (3, "open", False), (4, "secret", True)]


@cache
def forgetful(words):
    def never_kept(make, nothing):
        return SimpleNamespace(of=lambda model: nothing if model is None else make(model))

    with patch.multiple(rendering, Recent=never_kept, _REMEMBERED={}):
        return Components(words, "")


def fresh_screen(state, seat, words, page="play", face=""):
    public = Public(rules.view(state, rules.SCREEN), words, ONLINE)
    return screen_of(page, rules.view(state, seat), public, face)


def states(seed, hands, real, commands):
    return (turn.after for turn in random_campaign(seed, commands, hands=hands, real=real))


def seats_at(state):
    """Every player, the GM, and the GM in the seat of whoever is asked."""
    asked = [rules.Seat(rules.GM, who) for who in state.waiting[:1] if who != rules.GM]
    return (*SEATS, *asked)


def key(acting_as, command):
    return acting_as, json.dumps({k: v for k, v in command.items() if k != "step"}, sort_keys=True)


def options_of(view):
    """Each as the control that it needs. Several options can be one form's, or one button's."""
    wanted = set()
    for option in (*view.options, *view.forms, *view.others):
        command = option.command.as_json()
        acting_as = "" if option.who in (rules.GM, view.you.character) else option.who
        if command["type"] == "call_challenge":
            command = {"type": "call_challenge", "character": command["character"]}
        wanted.add(key("" if command["type"] == "go_on" else acting_as, command))
    return Counter(wanted)


def controls_in(html, view, words, opened):
    """The commands of all the buttons on a page, and in each panel of choices that it opens."""
    found = Counter()
    for action, form in re.findall(r'<form[^>]*action="([^"]*)"(.*?)</form>', html, re.DOTALL):
        commands = []
        for button in re.findall(r'<\w+[^>]*name="command"[^>]*value=[^>]*>', form):
            attributes = {name: unescape(it) for name, it in re.findall(r'(\w+)="([^"]*)"', button)}
            confirm = re.search(r'formaction="(.*?)"', form) if "radio" in button else None
            sent_to = confirm[1] if confirm else attributes.get("formaction", action)
            acting_as = sent_to.partition("as=")[2]
            commands.append((acting_as, json.loads(attributes["value"])))
        if any(each["type"] == "fold" and "ability" in each for _, each in commands):
            # One option, with the answer to the question that would follow it.
            plain, *aided = (each["ability"] for _, each in commands)
            uses_left = view.sheets[view.challenge.facts.who].uses_left
            assert plain == "" and aided and all(uses_left[id] for id in aided)
            commands = [(commands[0][0], {"type": "fold"})]
        if commands and all(each["type"] == "draw" and "card" in each for _, each in commands):
            assert {each["card"] for _, each in commands} == set(view.unseen)
            commands = [(commands[0][0], {"type": "draw"})]
        if 'name="difficulty"' in form and 'name="with-how"' in form:
            who = re.findall(r'value="character=(\w+)"[^>]*checked', form)
            commands += [("", {"type": "call_challenge", "character": each}) for each in who]
        found.update(key(*each) for each in commands)
    for address in re.findall(r'href="(panel/offer[^"]*)"', html):
        if address not in opened:
            opened.add(address)
            query = dict(parse_qsl(urlsplit(unescape(address)).query))
            offer = PANELS["offer"](Asked(view, words, query))
            found += controls_in(components_for(words, "").render(offer), view, words, opened)
    return found


@pytest.mark.parametrize(("seed", "hands", "real"), GAMES)
def test_every_option_has_exactly_one_control(seed, hands, real):
    seen = Counter()
    for count, state in enumerate(states(seed, hands, real, 200)):
        words = words_for(LANGUAGES[count % len(LANGUAGES)])
        for seat in seats_at(state):
            view = rules.view(state, seat)
            html = components_for(words, "").render(fresh_screen(state, seat, words))
            controls = controls_in(html, view, words, set())
            # These need no question from the table, so the rules do not list them.
            listless = "take_character|edit_character|doubt_tap"
            unasked = [it for it in controls if re.search(listless, it[1])]
            assert controls - Counter(unasked) == options_of(view)
            seen.update(json.loads(command)["type"] for _, command in controls)
    assert seen.keys() >= {"draw", "fold", "answer", "offer_help", "prepare", "use_ability"}


class Browser:
    """Holds what the messages of one connection add up to."""

    def __init__(self, table, seat, words):
        self.seat, self.words = seat, words
        self.updates = Updates(Reader(words, "", {}), table, "play", "", "")
        self.fragments, self.log, self.layout = {}, [], None

    def receive(self, view):
        message = json.loads(self.updates(view, ""))
        self.fragments |= message["fragments"]
        self.layout = message.get("layout", self.layout)
        if "log" in message["fragments"]:
            self.log = self.entries(view.story and self.fragments["log"])
        for entry in reversed(message.get("entries", ())):
            tag = entry[: entry.index(">")]
            places = [n for n, old in enumerate(self.log) if "id=" in tag and old.startswith(tag)]
            self.log[slice(places[0], places[0] + 1) if places else slice(0, 0)] = [entry]

    @staticmethod
    def entries(html):
        whole = r'<li id="challenge.*?</details>\s*</li>|<li (?:id="entry|class=).*?</li>'
        return re.findall(whole, html or "", re.DOTALL)


@pytest.mark.parametrize(("seed", "hands", "real"), GAMES)
def test_a_page_kept_live_from_the_cache_equals_a_fresh_one(seed, hands, real):
    builder = ViewBuilder()
    table = SimpleNamespace(memo={}, online=ONLINE, scribe=SimpleNamespace(reading=Reading))
    languages = [words_for(each) for each in LANGUAGES] * len(SEATS)
    browsers = [Browser(table, seat, words) for seat, words in zip(SEATS, languages, strict=False)]
    secrets = 0
    for count, state in enumerate(states(seed, hands, real, 120)):
        table.public_view = lambda state=state: builder.view(state, rules.SCREEN)
        secrets += state.hands_are_secret and any(state.hands.values())
        # The last is a slow one, which misses most moves.
        for browser in browsers if count % 7 == 0 else browsers[:-1]:
            browser.receive(builder.view(state, browser.seat))
            fresh = fresh_screen(state, browser.seat, browser.words)._asdict()
            show, entries = forgetful(browser.words).show, fresh.pop("log").entries
            assert browser.layout == fresh.pop("layout")
            for name, model in fresh.items():
                assert browser.fragments[name] == show(model), name
            # What lies before the story's first whole Challenge has lost its beginning.
            whole = [n for n, each in enumerate(entries[:4]) if isinstance(each, LogChallenge)]
            newest = [show(each) for each in entries[: whole[-1] + 1]] if whole else []
            assert browser.log[: len(newest)] == newest
    assert secrets or hands == "open" or real


@pytest.mark.parametrize("seed", range(6, 10))
def test_every_page_and_panel_renders(seed):
    for count, turn in enumerate(random_campaign(seed, 200)):
        if count % 23:
            continue
        state, words = turn.after, words_for(LANGUAGES[count % len(LANGUAGES)])
        face = next(iter(state.characters), "JC")
        query = QUERY | {"face": face, "character": face, "who": face}
        for seat in (*SEATS[:2], rules.SCREEN):
            view = rules.view(state, seat)
            panels = PANELS | (GM_PANELS if view.you.role == "gm" else {})
            models = [fresh_screen(state, seat, words, page, face) for page in LIVE_PAGES]
            models += [build(Asked(view, words, query)) for build in panels.values()]
            for model in (*models, forecast_page_of(view, words)):
                html = components_for(words, "").render(model)
                assert html and not re.search(r"\bNone\b|\w+\(\w+=", html), type(model)
