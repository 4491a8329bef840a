"""The buttons under the table: what each says, and that it stays what and where it was."""

from typing import get_args
from urllib.parse import parse_qsl

from starlette.datastructures import FormData

from tests.support.play import jack, king, queen, stacked
from tests.support.screens import ENGLISH, answers, buttons, notices, opened, screen
from thdaw import rules
from thdaw.rules import CLUBS, GM, HEARTS
from thdaw.rules.engine.ability import played_as
from thdaw.rules.values.own_rules import Effect
from thdaw.web.pages.forms import command_of


def test_an_ability_says_what_it_does_and_how_often_before_it_is_spent():
    table = stacked("", queen("QH", knows="commanding-aura"))
    (link,) = screen(table, "QH").tray.links
    offer = opened(table, "QH", link)
    assert (link.note, offer.uses) == ("2 left", "2 uses left this mission")
    assert "Give an order" in offer.text and len(buttons(offer)) == 1
    table.use("commanding-aura").use("commanding-aura")
    (spent,) = screen(table, "QH").tray.links
    assert (spent.href, spent.note, spent.dimmed) == (link.href, "spent", True)
    assert buttons(opened(table, "QH", spent)) == []


def test_foresight_does_not_turn_into_telling_everyone():
    table = stacked("9H", jack("JC"), queen("QH", knows="foresight")).challenge("JC", CLUBS, 2)
    before = screen(table, "QH")
    after = screen(table.use("foresight"), "QH")
    assert [each[:2] for each in after.tray.links] == [each[:2] for each in before.tray.links]
    assert after.turn == before.turn
    (share,) = buttons(opened(table, "QH", after.tray.links[0]))
    assert share.label == "Tell everyone the top card"


def test_an_answer_that_spends_an_ability_explains_it():
    table = stacked("2H 3H 4H 5H", jack("JC", knows="by-a-hair")).challenge("JC", CLUBS, 2).draw(4)
    (note,) = screen(table, "JC").prompt.answers[0].abilities
    assert (note.name, note.uses) == ("By a Hair", "1 use left in the campaign")


def test_draw_keeps_its_place_while_a_question_is_asked_above_it():
    table = stacked("2H 3C", jack("JC", knows="just-in-case")).challenge("JC", CLUBS, 2).draw()
    assert screen(table, "JC").turn.draw[:2] == ("Draw", "")
    assert [(each.label, each.primary) for each in answers(table, "JC")] == [
        ("Keep 2♥", False),
        ("Keep 3♣", False),
    ]


def test_a_card_played_from_hand_leaves_a_gap():
    table = stacked("", jack("JC", hand="9S 2H 5H")).challenge("JC", CLUBS, 3).cheat("2H")
    hand = [(each.card, each.gone) for each in screen(table, "JC").hand.cards]
    assert hand == [("2H", True), ("5H", False), ("9S", False)]


def test_a_stolen_cards_button_leaves_a_gap_and_the_hand_has_its_room_already():
    table = stacked("2H 3H KC", king("KS", knows="something-extra"))
    table.challenge("KS", CLUBS, 3).draw(3)
    assert screen(table, "KS").hand.cards == ()
    table.use("something-extra", "2H")
    assert [each.label for each in answers(table, "KS")] == ["", "Steal 3♥", "Pass"]


def test_decline_says_what_it_declines():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3).help("QH", HEARTS)
    assert screen(table, "JC").turn.side.label == "Decline the Challenge"
    assert screen(table, "QH").turn.side.label == "Withdraw the Help"


def test_each_way_to_help_has_one_figure_and_the_rest_are_apart():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    offer = opened(table, "QH", screen(table, "QH").turn.side)
    assert [repr(each).count("%") for each in buttons(offer)] == [1, 1, 1]
    assert offer.figures[0].headings == ("Adds", "Win if it works")


def test_the_gms_tools_keep_their_places():
    table = stacked("2H 3H 4H 5H", jack("JC"))
    moments = [screen(table), screen(table.challenge("JC", CLUBS, 2)), screen(table.draw(4))]
    moments.append(screen(table.gm(rules.Pause())))
    assert len({tuple(tool.label for tool in each.tools.tools) for each in moments}) == 1
    assert [each.tools.tools[0].href for each in moments] == ["", *["panel/undo"] * 2, ""]


def called(who, how):
    fields = [("type", "call_challenge"), ("with-who", who), ("with-how", how), ("target", "")]
    return command_of(FormData([*fields, ("difficulty", "4")]))


def test_one_choice_makes_a_call_the_finishing_one_while_the_target_stands():
    table = stacked("JC", jack("JC"))
    assert screen(table).call.approaches == ()
    suit, fields = screen(table.new_mission(target=2)).call.approaches[0]
    assert called("character=JC", fields) == rules.CallChallenge("JC", suit, 4, target=2)
    assert screen(table.gm(called("character=JC", fields)).draw()).call.approaches == ()


def test_one_choice_makes_it_a_reaction_for_the_whole_crew():
    table = stacked("", jack("JC"), queen("QH"), king("KS"), king("KC"))
    everyone = screen(table.gm(rules.EditCharacter("KC", absent=True))).call.everyone
    assert dict(parse_qsl(everyone))["reaction"] == "1"
    table.gm(called(everyone, "suit=spades"))
    assert (table.running.who, table.view().queued) == ("JC", ("QH", "KS"))


def test_the_crew_list_gives_only_the_gm_the_players_modifiers_and_gear():
    table = stacked("", jack("JC", clubs=-1)).do("JC", rules.Rename("Ada"))
    table.do("JC", rules.EditCharacter("JC", weapon="A cosh", weapon_concealed=True, tool="Rope"))
    member = screen(table, GM).seats.members[0]
    assert (member.player, member.gear) == ("Ada", "A cosh (concealed) · Rope")
    assert member.modifiers[0].amount == "−1"
    assert screen(table, "JC").seats.members[0].modifiers == ()


def test_the_crews_page_shows_damage():
    table = stacked("", jack("JC")).gm(rules.DealHarm(("JC",), HEARTS))
    (tile,) = screen(table, "JC", "crew").paper.tiles
    assert [flag.text for flag in tile.injuries] == ["damaged in hearts"]


def test_the_help_button_withdraws_the_offer_that_it_made():
    table = stacked("", jack("JC"), queen("QH")).challenge("JC", CLUBS, 3)
    button = screen(table.do("QH", rules.OfferHelp(CLUBS)), "QH").turn.side
    assert (button.label, button.command) == ("Withdraw the offer", '{"type":"withdraw_help"}')
    table.do("QH", rules.WithdrawHelp())
    assert [it.text for it in notices(table, "JC")] == ["QH withdraws the offer to Help JC."]
    assert screen(table, "QH").turn.side.label == "Help"
    assert not notices(table.do("QH", rules.OfferHelp(CLUBS)), "JC")


def test_an_ability_that_cannot_be_used_says_when_it_can():
    table = stacked("", jack("JC", knows="imposing"))

    def why():
        (link,) = screen(table, "JC").tray.links
        return opened(table, "JC", link).closed

    assert why() == ""
    table.challenge("JC", CLUBS, 3)
    assert why() == "Use it between Challenges."
    table.gm(rules.Cancel()).gm(rules.EditCharacter("JC", absent=True))
    assert why() == "It can be used when JC is back in play."
    table.gm(rules.EditCharacter("JC", absent=False)).use("imposing")
    assert why() == "It comes back with the next mission."
    table.gm(rules.Pause())
    assert why() == ENGLISH("refusal.paused")


def test_every_ability_with_a_button_can_say_when():
    table = stacked("", jack("JC"))
    for effect in get_args(Effect):
        table.invent(name=effect, uses=1, effect=effect)
    every = (*rules.ABILITIES.values(), *map(played_as, table.campaign.abilities))
    silent = [it.id for it in every if it.used_unasked and not ENGLISH.has(it.say("when").code)]
    assert silent == ["dependable"], "which is offered as a Help"


def test_a_long_name_leaves_room_for_the_rest_of_a_notice():
    table = stacked("", jack("JC"), queen("QH"))
    table.gm(rules.EditCharacter("JC", name="Bartholomew Maximilian Featherstonehaugh"))
    table.gm(rules.EditCharacter("QH", name="Vivian Marsh")).challenge("JC", CLUBS, 3)
    table.do("QH", rules.Prepare("failure")).do("QH", rules.OfferHelp(CLUBS)).answer("decline_help")
    assert [it.text.strip() for it in notices(table, "JC")] == [
        "Bartholomew Maximilian F… turns down Vivian Marsh’s Help.",
        "Vivian Marsh prepares for Bartholomew… to fail.",
    ]
    table.do("QH", rules.OfferHelp(HEARTS)).do("QH", rules.WithdrawHelp())
    assert notices(table, "JC")[0].text.endswith("to Help Bartholomew Maximilian F…")
    (aside,) = notices(table.help("QH", HEARTS), "JC")
    assert aside.text == "Bartholomew…’s Challenge waits for this Help."
