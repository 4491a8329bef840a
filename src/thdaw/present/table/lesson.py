"""Teaching by playing: a ready-made campaign's opening scenes, and the first game's tips."""

from typing import NamedTuple

from thdaw import prep
from thdaw.prep.campaigns import Script, script_among
from thdaw.rules import AwardCard, Card, Challenge, Command, DealHarm, MoveCard, Suit, View
from thdaw.rules.seat.view import ChallengeView
from thdaw.rules.values.cards import SUIT_OF, Cards, is_face, pretty
from thdaw.rules.values.endings import FAILURES, SUCCESSES
from thdaw.words import Words

from ..controls import Button, written
from ..people import in_play, is_gm
from ..wording import name

#: After this many Challenges, a GM who has left the scenes behind needs no more tips.
_CHALLENGES_WITH_TIPS = 12
#: With this many scenes left, the one being played asks for Help in its own words.
_LAST_CALL_FOR_HELP = 1
#: With this many scenes left, the lesson stops waiting for the cards, and openly asks the GM.
_LAST_CALL_FOR_A_STEAL, _LAST_CALL_FOR_HARM = 2, 1


class Tip(NamedTuple):
    text: str
    #: It does what the tip tells of.
    button: Button | None = None


def _script(view: View, language: str) -> Script | None:
    if view.missions or not view.mission or not view.campaign.origin:
        return None
    names = [each.name for each in view.campaign.targets]
    names += [each.character.name for each in view.sheets.values()]
    return script_among(names, view.campaign.origin, language)


def scenes_left(view: View, language: str) -> tuple[prep.Scene, ...] | None:
    """`None` unless this is a ready-made campaign's first mission."""
    script = _script(view, language)
    if not script:
        return None
    played = (script.places[text] + 1 for text in reversed(view.stakes) if text in script.places)
    return script.scenes[next(played, view.played) :]


def what_came_of(view: View, language: str, ended: Challenge) -> str:
    """How the story goes on, if that Challenge was a scripted scene's."""
    script = _script(view, language)
    if not script or ended.stake not in script.places:
        return ""
    outcome = ended.outcome
    branch = "success" if outcome in SUCCESSES else "failure" if outcome in FAILURES else "fold"
    return script.outcomes[script.places[ended.stake]].get(branch, "")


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
    if not is_gm(view):
        return _news(view, words) or _lost(view, words)
    if not view.played:
        return Tip(words("page.tip.start"))
    scenes = scenes_left(view, words.language) or ()
    if not scenes:
        return Tip(words("page.tip.judge"))
    if len(scenes) == _LAST_CALL_FOR_HARM:
        tip = _harm(view, words) or _harm_for_the_story(view, words) or _news(view, words)
        if tip and tip.button:
            return tip  # A small phone has no room for more beside it.
        return Tip(" ".join(filter(None, (tip and tip.text, words("page.tip.way_out")))))
    steal, happened = _steal(view, words, scenes), _news(view, words) or _harm(view, words)
    tip = steal or happened if len(scenes) == _LAST_CALL_FOR_A_STEAL else happened or steal
    return tip or _lost(view, words)


def _just_told(view: View, words: Words, *codes: str) -> str:
    """The name in the latest such line since the last call."""
    lines = (each for each in reversed(view.highlights) if each.code in codes)
    return next((name(view, words, str(each.params["who"])) for each in lines), "")


def _news(view: View, words: Words) -> Tip | None:
    if who := _just_told(view, words, "story.damaged"):
        return Tip(words("page.tip.harmed", name=who))
    if who := _just_told(view, words, "story.awarded", "story.card_handed"):
        return Tip(words("page.tip.stolen", name=who))
    last = view.recent[-1].challenge if view.recent else None
    cheated = last and last.from_hand and last.outcome not in FAILURES
    if last and cheated and "stakes" in view.sheets[last.who].character.abilities:
        return Tip(words("page.tip.stakes", name=name(view, words, last.who)))
    return None


def _lost(view: View, words: Words) -> Tip | None:
    return Tip(words("page.tip.lost")) if _first_loss(view) else None


def _first_loss(view: View) -> bool:
    return bool(view.recent) and 0 < len(view.recent[-1].lost) == len(view.lost)


def _unharmed(view: View) -> bool:
    return not any(sheet.character.damaged for sheet in view.sheets.values())


def _harm(view: View, words: Words) -> Tip | None:
    failed = view.recent and view.recent[-1].challenge.outcome in FAILURES
    return Tip(words("page.tip.harm")) if failed and _first_loss(view) and _unharmed(view) else None


def _harm_for_the_story(view: View, words: Words) -> Tip | None:
    last = view.recent[-1].challenge if view.recent else None
    if not (last and _unharmed(view) and last.who in in_play(view)):
        return None
    who = name(view, words, last.who)
    deal = Button(words("page.tip.deal_harm", name=who), written(DealHarm((last.who,), last.suit)))
    return Tip(words("page.tip.harm_anyway", name=who), deal)


def _steal(view: View, words: Words, scenes: tuple[prep.Scene, ...]) -> Tip | None:
    """A card that will be a hit in a scene to come, so that Cheating comes up too."""
    ahead = [each for each in scenes if each.character in in_play(view)]
    if any(each.code.startswith("story.cheated") for each in view.story) or any(
        _hit_in_hand(view, each.character, each.suit) for each in ahead
    ):
        return None
    command: Command
    if hit := _hit_among(view.awardable, ahead):
        key, command = "page.tip.steal", AwardCard(*hit)
    elif len(scenes) == _LAST_CALL_FOR_A_STEAL and (hit := _hit_among(_off_the_table(view), ahead)):
        key, command = "page.tip.steal_picked", MoveCard(hit[1], hit[0])
    else:
        return None
    label = words("page.tip.award", name=name(view, words, hit[0]), card=pretty(hit[1]))
    return Tip(words(key), Button(label, written(command)))


def _off_the_table(view: View) -> Cards:
    """The deck comes last, and only where no hand is hidden among its cards."""
    hidden = any(sheet.hand is None and sheet.hand_size for sheet in view.sheets.values())
    return (*view.discard, *view.lost, *(() if hidden else view.unseen))


def _hit_among(cards: Cards, scenes: list[prep.Scene]) -> tuple[Card, Card] | None:
    """Whose it would be, and the card."""
    fitting = (
        (scene.character, card)
        for scene in scenes
        for card in cards
        if SUIT_OF[card] == scene.suit and not is_face(card)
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
    card = acts and _hit_in_hand(view, facts.who, facts.suit)
    cheat = words("page.tip.cheat", card=pretty(card)) if card else ""
    if running.cards:
        if cheat or running.misses > 1:
            return cheat or words("page.tip.fold")
        return words("page.tip.count", suit=suit) if view.played < 2 else ""
    can_be_helped = facts.kind == "action" and not facts.helps and running.difficulty.value > 1
    asks = can_be_helped and bool(facts.stake)
    last_call = asks and len(scenes_left(view, words.language) or ()) == _LAST_CALL_FOR_HELP
    mine = view.you.character == facts.who and not is_gm(view)
    key = "ask_for_help" if mine else "help_again" if last_call else "help"
    help = words(f"page.tip.{key}", name=who)
    if cheat:
        return f"{help} {cheat}" if last_call else cheat
    if not view.played:
        return words("page.tip.first_card", suit=suit)
    if facts.kind == "help":
        return words("page.tip.helping", name=who, suit=suit)
    if facts.helps:
        return words("page.tip.helped", name=who)
    return help if last_call or (can_be_helped and view.played == 1) else ""


def _hit_in_hand(view: View, face: Card, suit: Suit) -> Card | None:
    return next((card for card in view.sheets[face].hand or () if SUIT_OF[card] == suit), None)
