"""A GM's phone, when several characters are asked or have their hands up."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.api import client
from tests.support.browser import DESKTOP
from tests.support.evenings import SUITS, WORDS
from tests.support.in_sight import faults_at

from .test_an_evening_on_a_small_screen import (
    SMALL,
    caught_up,
    faults_now,
    fill_the_crew,
    violations,
)
from .test_the_call_keeps_its_place import PRESSABLE, get_past_the_cook
from .test_the_story_in_sight import settle
from .test_whatever_shares_the_screen import SIZES, in_the_last_scene

EVERY_SIZE = (*SIZES, (844, 340), (640, 330), (1280, 720))


@pytest.fixture
def scene(site):
    with client(site.url) as http:
        yield in_the_last_scene(http, real=False)


def test_every_ability_that_could_stop_harm_says_what_it_does(person, scene):
    victim, *others = fill_the_crew(scene)
    # She has Shield already.
    scene.do("gm", "set_ability", character=victim, ability="call-in-a-debt")
    for number, face in enumerate([victim, *others], 2):
        scene.do("gm", "move_card", card=f"{number}S", to=face)
        scene.do("gm", "move_card", card=f"{number}H", to="discard")
    for face in others[:3]:
        scene.do("gm", "set_ability", character=face, ability="in-your-place")
    people = {who: person("it").resume(scene, who) for who in ("gm", victim, others[0])}
    scene.do("gm", "deal_harm", characters=[victim], suit="clubs")
    assert faults_now(scene, people, EVERY_SIZE) == []
    assert people[victim].out_of_sight({".explained": 2}) == []

    gm = people["gm"]
    assert violations(gm) == []
    for face in victim, *others[:3]:
        gm.page.set_viewport_size(SMALL)
        gm.tap(gm.page.locator(f"#answering-{face}"))
        expect(gm.page.locator(f"#answers-for-{face} .explained").first).to_be_visible()
        assert [fault for size in EVERY_SIZE for fault in faults_at(gm, *size)] == []

    debtors = people[victim].page.locator(".debtors > button")
    expect(debtors).to_have_count(8)
    people[victim].tap(debtors.filter(has_text="Nan Cradle"))
    assert scene.view()["waiting"] == ["QH"]


def test_the_gm_stays_with_the_one_they_picked_while_others_answer(person, scene):
    victim, first, *_, last = crew = list(scene.view()["sheets"])
    for face in crew[1:]:
        scene.do("gm", "set_ability", character=face, ability="in-your-place")
    gm = person().resume(scene, "gm")
    gm.page.set_viewport_size(SMALL)
    scene.do("gm", "deal_harm", characters=[victim], suit="clubs")
    gm.tap(gm.page.locator(f"#answering-{last}"))
    scene.send(first, scene.view(first)["options"][-1]["command"])
    expect(gm.page.locator(f"#answers-for-{first}")).to_have_count(0)
    gm.tap(gm.page.locator("#prompt button:visible").first)
    settle(scene)
    assert [it for it in crew if scene.view()["sheets"][it]["character"]["damaged"]] == [last]


def test_nobodys_answers_take_the_place_of_one_whose_player_has_answered(person, scene):
    victim, *others = scene.view()["sheets"]
    for face in others:
        scene.do("gm", "set_ability", character=face, ability="in-your-place")
    scene.do("gm", "deal_harm", characters=[victim, others[0]], suit="clubs")
    gm = person(size=SMALL).resume(scene, "gm").sees("Next: Wick.", ".question")
    buttons = gm.page.locator("#prompt button:visible")
    gm.tap(gm.page.locator(f"#answering-{others[0]}"))
    gm.tap(buttons.last)
    assert gm.painted() and buttons.count() == 0
    gm.tap(gm.page.locator(f"#answering-{others[1]}"))
    for leaving, staying in pairwise(others[1:]):
        expect(gm.page.locator(f"#answers-for-{leaving} button").last).to_be_visible()
        scene.send(leaving, scene.view(leaving)["options"][-1]["command"])
        expect(gm.page.locator(f"#answering-{leaving}")).to_have_count(0)
        assert gm.painted() and buttons.count() == 0
        gm.tap(gm.page.locator(f"#answering-{staying}"))
    expect(buttons).to_have_count(2)


def test_a_name_picked_for_one_harm_is_not_taken_for_the_next(person, scene):
    first, second, *others = crew = list(scene.view()["sheets"])
    for face in others:
        scene.do("gm", "set_ability", character=face, ability="in-your-place")
    scene.do("gm", "deal_harm", characters=[first, second], suit="clubs")
    gm = person(size=SMALL).resume(scene, "gm")
    gm.tap(gm.page.locator(f"#answering-{crew[-1]}"))
    for face in scene.view()["waiting"]:
        scene.send(face, scene.view(face)["options"][-1]["command"])
    caught_up(gm, scene).sees("Wick is about to be harmed").painted()
    assert gm.page.locator("#prompt button:visible").count() == 0


def waits_longer(button):
    """For a page whose breath is 600 s."""
    button.evaluate("it => it.getAnimations().forEach(each => each.currentTime = 700_000)")
    return not button.evaluate(PRESSABLE)


def test_the_next_fate_waits_longer_where_a_second_tap_would_lose_its_character(person, scene):
    first, second, *_ = scene.view()["sheets"]
    for face in first, second:
        scene.do("gm", "face_fate", character=face)
    gm = person(size=SMALL).resume(scene, "gm").painted()
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    with gm.command():
        gm.page.locator("#fates button").nth(1).dispatch_event("click")
    assert waits_longer(gm.painted().page.locator("#fates button").nth(1))


def test_anothers_row_that_comes_under_the_finger_waits_longer(person, scene):
    victim, first, second, *_ = scene.view()["sheets"]
    for face in first, second:
        scene.do("gm", "set_ability", character=face, ability="in-your-place")
    scene.do("gm", "deal_harm", characters=[victim], suit="clubs")
    gm = person(size=DESKTOP).resume(scene, "gm").painted()
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    scene.send(second, scene.view(second)["options"][-1]["command"])
    button = caught_up(gm, scene).painted().page.locator(f"#answers-for-{first} button").first
    assert waits_longer(button)


def test_each_of_three_hands_is_one_tap_from_an_approach_and_two_from_the_rest(person, scene):
    crew = list(scene.view()["sheets"])
    gm = person("it").resume(scene, "gm")
    for face, suit in zip(crew, SUITS, strict=False):
        scene.write(face, "raise_hand", wish="act", suit=suit, text=WORDS)
    assert faults_now(scene, {"gm": gm}, EVERY_SIZE) == []
    assert violations(gm) == []
    assert gm.out_of_sight({".by-a-way > .primary:first-child": 3}) == []

    last = "#raised > :last-child"
    expect(gm.page.locator(f"{last} .row button:visible")).to_have_count(1)
    for buttons in 5, 1, 5:
        gm.tap(gm.page.locator(f"{last} .unfold"))
        expect(gm.page.locator(f"{last} .row button:visible")).to_have_count(buttons)
    assert gm.out_of_sight({f"{last} .wish": 1, f"{last} .row button": 5}) == []
    gm.tap(gm.page.locator(f"{last} .primary").first).sees("Scoprirgli la mano", "#felt")
    assert scene.view()["waiting"] == [crew[2]]


def test_a_hand_put_down_as_it_is_answered_says_so_and_the_challenge_stands(person, scene):
    face, held = next(iter(scene.view()["sheets"])), []
    scene.write(face, "raise_hand", wish="act", suit="clubs", text=WORDS)
    player = person()
    player.page.route_web_socket("**/live*", lambda socket: socket.close())
    player.resume(scene, face).page.route("**/do?*", lambda route: held.append(route), times=1)
    player.page.locator(".lowering > button").click()
    expect(player.page.locator(".lowering > [aria-busy]")).to_be_visible()
    scene.call(face)
    held[0].continue_()
    player.sees("writing.hand_answered", "#toast").sees("Draw", "#dock")


def test_a_long_hand_leaves_room_to_narrate_an_outcome(person, meridian):
    gm = person(size=SMALL).resume(meridian, "gm")
    meridian.write("QH", "raise_hand", wish="act", suit="clubs", text=WORDS * 3)
    get_past_the_cook(meridian, gm)
    assert gm.out_of_sight({"#raised": 1, ".prepared > .head": 1, ".onward": 1}) == []


def test_a_player_finds_their_hand_during_anothers_challenge(person, scene):
    actor, other, *_ = scene.view()["sheets"]
    scene.write(other, "raise_hand", wish="act", suit="clubs", text=WORDS)
    scene.call(actor)
    scene.say(actor, "Watch this.")
    player = person(size=SMALL).resume(scene, other)
    assert player.out_of_sight({"#said .rest > svg": 1}) == []
    player.tap(player.page.locator("#said .rest")).sees("writing.hand.lower_own", "#panel")
    player.tap("writing.hand.lower_own")
    expect(player.page.locator("#said .rest > svg")).to_have_count(0)


def test_an_answer_of_fates_that_is_cut_short_opens_in_full(person, scene):
    answer = f"{WORDS * 3} <b>ma non tutti</b>"
    scene.do(
        next(iter(scene.view()["sheets"])), "tempt_fate", question=WORDS, good=answer, bad=answer
    )
    scene.send(*scene.next_move())
    gm = person(size=SMALL).resume(scene, "gm").painted()
    gm.page.locator(".verdict > p + p").click()
    gm.sees(WORDS, "#panel").sees(answer, "#panel")


def test_harm_to_the_whole_crew_leaves_its_question_whole(person, scene):
    victim, other, *_ = crew = fill_the_crew(scene)
    scene.do("gm", "set_ability", character=victim, ability="call-in-a-debt")
    scene.do("gm", "set_ability", character=other, ability="in-your-place")
    for number, face in enumerate(crew, 2):
        scene.do("gm", "move_card", card=f"{number}S", to=face)
        scene.do("gm", "move_card", card=f"{number}H", to="discard")
    people = {who: person("it").resume(scene, who) for who in ("gm", victim)}
    scene.do("gm", "deal_harm", characters=crew, suit="clubs")
    assert faults_now(scene, people, EVERY_SIZE) == []
    expect(people["gm"].page.locator(".later")).to_be_visible()


@pytest.mark.parametrize("compromised", [False, True])
def test_of_two_fates_beside_a_question_each_is_whole_in_its_turn(person, scene, compromised):
    first, second, third, *_ = scene.view()["sheets"]
    scene.do("gm", "edit_campaign", compromised=compromised)
    scene.do("gm", "edit_defence", target=0, index=0, known=True)
    scene.say(first, WORDS)
    gm = person("it").resume(scene, "gm")
    for face in first, second:
        scene.do("gm", "face_fate", character=face)
    scene.do(third, "tempt_fate", question=WORDS * 2, good=WORDS, bad=WORDS)
    assert (
        faults_now(scene, {"gm": gm}, SIZES[:1])
        + gm.out_of_sight({"#fates > :last-child .queue": 1})
        == []
    )
    for _ in first, second:
        assert faults_now(scene, {"gm": gm}) == []
        gm.tap(gm.page.locator("#fates button:visible").first)
    expect(gm.page.locator("#fates")).to_have_count(0)


@pytest.mark.parametrize("talk", [False, True])
def test_a_phone_on_its_side_has_the_defences_above_its_buttons(person, scene, talk):
    actor, other, *_ = scene.view()["sheets"]
    for index in range(3):
        scene.do("gm", "edit_defence", target=0, index=index, known=True)
    scene.do("gm", "call_challenge", character=actor, suit="clubs", difficulty=3, stake=WORDS)
    if talk:
        scene.say(other, WORDS)
    people = {who: person("it").resume(scene, who) for who in ("gm", actor)}
    assert faults_now(scene, people, [(568, 320)]) == []
    for someone in people.values():
        assert someone.out_of_sight({"#dock .defence": 3}) == []
        someone.page.set_viewport_size(DESKTOP)
        assert someone.out_of_sight({".defence": 3}) == []
        someone.page.locator(".foremost .c").click()
        someone.sees("Ser Hoar", "#panel")


def test_the_dock_gives_way_once_the_table_has_nothing_left_to_spare(person, site):
    with client(site.url) as http:
        table = in_the_last_scene(http, real=True)
        actor, other, *_ = table.view()["sheets"]
        table.do("gm", "face_fate", character=other)
        table.call(actor)
        table.do(actor, "draw", card="2H")
        table.do(actor, "draw")
        table.write("gm", "end_evening", text=WORDS)
        assert faults_now(table, {"gm": person("it").resume(table, "gm")}) == []


def test_after_a_verdict_the_cards_make_room_for_the_narration_and_a_reply(person, table):
    table.stack("2C")
    table.call()
    table.do("JC", "draw")
    table.do("gm", "set_outcome", outcome="success")
    settle(table)
    table.say("gm", f"{WORDS}. {WORDS}.")
    table.say("JC", f"{WORDS}.")
    reader = person(size={"width": 390, "height": 664}).resume(table, "QH")
    assert reader.out_of_sight({"#said li": 2, ".spread li": 1}) == []


@pytest.mark.parametrize("is_there", [True, False])
def test_the_gms_draw_waits_before_it_draws_for_the_next_character(person, scene, is_there):
    first, second, *_ = scene.view()["sheets"]
    if is_there:
        person().resume(scene, second)
    gm = person(size=SMALL).resume(scene, "gm").painted()
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    scene.stack("2C")
    reaction = {"suit": "clubs", "difficulty": 1, "reaction": True, "also": [second]}
    scene.do("gm", "call_challenge", character=first, **reaction)
    assert caught_up(gm, scene).painted().page.locator("#turn .draw").evaluate(PRESSABLE)
    gm.draw().sees("Waiting for Wick" if is_there else "For Wick", "#dock").painted()
    assert waits_longer(gm.page.locator("#turn .draw"))


def test_the_defences_are_named_before_a_scene_and_over_the_cards(person, scene):
    actor, other, *_ = scene.view()["sheets"]
    for index in range(2):
        scene.do("gm", "edit_defence", target=0, index=index, known=True)
    scene.write("gm", "add_clock", name="Il direttore si sveglia")
    gm = person("it").resume(scene, "gm")

    def named_at(*sizes):
        for size in sizes:
            assert faults_now(scene, {"gm": gm}, [size]) == []
            assert gm.out_of_sight({".aim .defence": 2}) == [], size

    named_at(*SIZES)
    scene.do("gm", "call_challenge", character=actor, suit="clubs", difficulty=3, stake=WORDS)
    scene.say(other, WORDS)
    named_at((360, 640), (390, 664))


def test_a_cliffhanger_beneath_the_cards_is_not_left_with_one_word(person, scene):
    actor, *others = scene.view()["sheets"]
    reaction = {"suit": "clubs", "difficulty": 3, "reaction": True, "also": others}
    scene.do("gm", "call_challenge", character=actor, stake=WORDS, **reaction)
    scene.write("gm", "end_evening", cliffhanger="La porta cigola, e qualcuno ride.")
    scene.do("gm", "move_card", card="9S", to=actor)
    scene.do("gm", "edit_defence", target=0, index=0, known=True)
    player = person("it", size=SMALL).resume(scene, actor).painted()
    assert player.page.locator("#said ol").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_a_cliffhanger_of_three_lines_is_whole_beneath_the_cards(person, scene):
    actor, other, *_ = scene.view()["sheets"]
    scene.do("gm", "face_fate", character=other)
    scene.do("gm", "call_challenge", character=actor, suit="clubs", difficulty=5, stake=WORDS)
    scene.write("gm", "end_evening", cliffhanger=WORDS)
    player = person("it").resume(scene, actor).painted()
    assert player.page.locator("#said ol").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_losing_a_character_asks_first_and_surviving_does_not(person, scene):
    first, second, *_ = scene.view()["sheets"]
    gm, asked = person().resume(scene, "gm"), []
    gm.page.on("dialog", lambda dialog: asked.append(dialog.message))
    for face, button in (first, "survives"), (second, "is lost"):
        scene.do("gm", "face_fate", character=face)
        gm.tap(gm.page.locator("#fates button", has_text=button))
    assert asked == ["Is this the end of Wick?"]


def test_a_clock_that_a_players_words_move_waits_to_be_seen(person, scene):
    actor, *_ = scene.view()["sheets"]
    gm = person().resume(scene, "gm").painted()
    gm.page.evaluate("document.documentElement.style.setProperty('--breath', '600s')")
    gm.page.evaluate(
        "new MutationObserver(() => aim.style.paddingTop = '2rem').observe(said, {childList: true})"
    )
    scene.say(actor, WORDS)
    assert not caught_up(gm, scene).painted().page.locator("#aim button").first.evaluate(PRESSABLE)


def test_fates_terms_are_whole_beside_a_fate_and_a_warning(person, scene):
    actor, other, *_ = scene.view()["sheets"]
    scene.do("gm", "set_ability", character="QH", ability="shortcut")
    scene.do("gm", "end_mission", won=False)
    scene.do("gm", "start_mission", target=0)
    settle(scene)
    scene.do("gm", "face_fate", character=other)
    scene.write("gm", "end_evening")
    scene.write("gm", "add_dossier", kind="person", name="Sessantaquattro al minuto", show=1)
    scene.do(actor, "tempt_fate", question=WORDS, good=WORDS, bad=WORDS)
    gm = person("it").resume(scene, "gm").sees("In cima al mazzo", "#prompt")
    assert faults_now(scene, {"gm": gm}) == []
