"""Teaching by playing: a ready-made campaign's opening scenes, and the first game's tips."""

from typing import NamedTuple

from thdaw import prep
from thdaw.prep.campaigns import scenes_among
from thdaw.rules import AwardCard, Card, Suit, View
from thdaw.rules.seat.view import ChallengeView
from thdaw.rules.values.cards import SUIT_OF, is_face, pretty
from thdaw.rules.values.endings import FAILURES
from thdaw.words import Words

from ..controls import Button, written
from ..people import in_play, is_gm
from ..wording import name

#: After this many Challenges, a GM who has left the scenes behind needs no more tips.
_CHALLENGES_WITH_TIPS = 12
#: After this many, the lesson no longer offers a card to Steal.
_CHALLENGES_WITH_REWARDS = 4
#: Or tells of Help. It is the number of scenes, so whoever has tried a Help is told once less.
_CHALLENGES_WITH_HELP = 5


class Tip(NamedTuple):
    text: str
    #: It does what the tip tells of.
    button: Button | None = None


def scenes_left(view: View, language: str) -> tuple[prep.Scene, ...] | None:
    """`None` unless this is a ready-made campaign's first mission."""
    if view.missions or not view.mission or not view.campaign.origin:
        return None
    names = [each.name for each in view.campaign.targets]
    names += [each.character.name for each in view.sheets.values()]
    scenes = scenes_among(names, view.campaign.origin, language)
    if not scenes:
        return None
    stakes = [scene.stake for scene in scenes]
    latest = next((stakes.index(text) for text in reversed(view.stakes) if text in stakes), None)
    return scenes[view.played if latest is None else latest + 1 :]


def lesson_is_over(view: View) -> bool:
    """Its mission has ended, and nothing else has been started."""
    between = len(view.missions) == 1 and not view.mission and not view.campaign.ended
    return view.campaign.origin == prep.DEMO and between


def tip_for(view: View, words: Words) -> Tip | None:
    playing = is_gm(view) or view.you.character
    if view.campaign.origin != prep.DEMO or not playing or view.paused:
        return None
    if lesson_is_over(view) and not view.prompt:
        return Tip(_what_next(view, words))
    if view.missions or not view.mission or view.played >= _CHALLENGES_WITH_TIPS:
        return None
    if not view.prompt:
        return _between_challenges(view, words)
    text = view.challenge and _in_a_challenge(view, words, view.challenge)
    return Tip(text) if text else None


def _what_next(view: View, words: Words) -> str:
    result = words("page.tip.won" if view.missions[0].status == "won" else "page.tip.not_won")
    return f"{result} {words('page.tip.next' if is_gm(view) else 'page.tip.next_for_player')}"


def _between_challenges(view: View, words: Words) -> Tip | None:
    gm, scenes = is_gm(view), scenes_left(view, words.language) or ()
    last = view.recent[-1] if view.recent else None
    news = {line.code: name(view, words, str(line.params.get("who"))) for line in view.highlights}
    unharmed = not any(sheet.character.damaged for sheet in view.sheets.values())
    if gm and not view.played:
        return Tip(words("page.tip.start"))
    failed = last and last.challenge.outcome in FAILURES
    if gm and not scenes:
        return Tip(words("page.tip.judge"))
    if who := news.get("story.damaged"):
        return Tip(words("page.tip.harmed", name=who))
    if who := news.get("story.awarded"):
        return Tip(words("page.tip.stolen", name=who))
    if last and not failed and last.challenge.from_hand:
        who = last.challenge.who
        if "stakes" in view.sheets[who].character.abilities:
            return Tip(words("page.tip.stakes", name=name(view, words, who)))
    if gm and failed and unharmed:
        return Tip(words("page.tip.harm"))
    if gm and last and not last.challenge.from_hand and (reward := _reward(view, scenes)):
        face, card = reward
        label = words("page.tip.award", name=name(view, words, face), card=pretty(card))
        return Tip(words("page.tip.steal"), Button(label, written(AwardCard(face, card))))
    if gm and len(scenes) == 1:
        return Tip(words("page.tip.way_out_harm" if unharmed else "page.tip.way_out"))
    return Tip(words("page.tip.lost")) if last and last.lost else None


def _reward(view: View, scenes: tuple[prep.Scene, ...]) -> tuple[Card, Card] | None:
    """A card that will be a hit in a scene to come, so that Cheating comes up too."""
    if view.played >= _CHALLENGES_WITH_REWARDS or any(it.hand_size for it in view.sheets.values()):
        return None
    fitting = (
        (scene.character, card)
        for scene in scenes
        for card in view.awardable
        if scene.character in in_play(view) and SUIT_OF[card] == scene.suit and not is_face(card)
    )
    return next(fitting, None)


def _in_a_challenge(view: View, words: Words, running: ChallengeView) -> str:
    facts = running.facts
    who, suit = name(view, words, facts.who), words(f"term.suit.{facts.suit}")
    if view.prompt == "consolation-prize":
        return words("page.tip.salvage")
    if view.prompt != "turn":
        return ""
    acts = is_gm(view) or view.you.character == facts.who
    can_be_helped = facts.kind == "action" and not facts.helps and running.difficulty.value > 1
    if acts and (card := _hit_in_hand(view, facts.who, facts.suit)):
        return words("page.tip.cheat", card=pretty(card))
    if running.cards:
        if running.misses > 1:
            return words("page.tip.fold")
        return words("page.tip.count", suit=suit) if view.played < 2 else ""
    if not view.played:
        return words("page.tip.first_card", suit=suit)
    if facts.kind == "help":
        return words("page.tip.helping", name=who, suit=suit)
    if facts.helps:
        return words("page.tip.helped", name=who)
    if not can_be_helped or view.played >= _CHALLENGES_WITH_HELP:
        return ""
    mine = view.you.character == facts.who and not is_gm(view)
    return words("page.tip.ask_for_help") if mine else words("page.tip.help", name=who)


def _hit_in_hand(view: View, face: Card, suit: Suit) -> Card | None:
    return next((card for card in view.sheets[face].hand or () if SUIT_OF[card] == suit), None)
