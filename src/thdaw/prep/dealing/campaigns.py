"""A whole campaign from a genre's tables."""

from copy import copy
from dataclasses import replace
from itertools import count
from random import Random

from thdaw.rules import Campaign, Card, Defence, StartMission, Target, WeakPoint
from thdaw.rules.values.cards import TARGET_CARDS, WEAK_POINT_CARDS
from thdaw.words import LANGUAGES, words_for

from ..ideas import Suggestion, genres, suggest, suggestions
from ..setup import Setup
from ..setup_files.languages import translations_of
from . import tables
from .crew import crew_in, dealt_crew
from .missions import Dealer
from .ties import Ties
from .versions import Versions

#: The Targets get harder from the Jack to the King.
_DEFENCES_PER_TARGET = (2, 2, 3)


def random_setup(language: str, genre: str, rng: Random) -> Setup:
    """A whole campaign with no entry twice, in a random genre if none is given."""
    genre = genre or rng.choice(list(genres(language)))

    def some(field: str, count: int) -> list[Suggestion]:
        return rng.sample(suggestions(language, genre, field), count)

    def target(face: Card) -> Suggestion:
        names = tuple(tables.names_for(words_for(language).language, genre, face))
        ideas = suggestions(language, genre, "target")
        return rng.choice([each for each in ideas if each.text.startswith(names)])

    defences = [Defence(d.text, d.blocks) for d in some("defence", sum(_DEFENCES_PER_TARGET))]
    targets = zip([target(each) for each in TARGET_CARDS], _DEFENCES_PER_TARGET, strict=True)
    weak_points = zip(WEAK_POINT_CARDS, some("weak_point", 10), strict=True)
    campaign = Campaign(
        name=suggest(language, genre, "campaign", rng).text,
        setting=suggest(language, genre, "setting", rng).text,
        genre=genre,
        targets=tuple(
            Target(idea.text, defences=tuple(defences.pop() for _ in range(count)))
            for idea, count in targets
        ),
        weak_points=tuple(WeakPoint(card, idea.text) for card, idea in weak_points),
    )
    return Setup(campaign)


def dealt_campaign(language: str, genre: str, rng: Random) -> Setup:
    """`random_setup` in every language, which begins with a mission at its first Weak Point."""
    return _with_a_mission(_in_every_language(language, genre, rng), language, rng)


def dealt_table(language: str, genre: str, rng: Random, name: str, setting: str) -> Setup:
    """`dealt_campaign` with a crew, and with the `name` and the `setting` that the GM gave."""
    setup = _with_a_mission(_in_every_language(language, genre, rng, name, setting), language, rng)
    named = [each.name for each in setup.campaign.targets] + [it.name for it in setup.dossiers]
    versions = Versions(setup.translations, language)
    crew = dealt_crew(versions.made_in, setup.campaign.genre, rng, named)
    for other in versions.others:
        versions.add_all(other, crew, crew_in(other, crew, versions.made_in, setup.campaign.genre))
    return replace(setup, characters=crew, translations=versions.whole())


def _in_every_language(
    language: str, genre: str, rng: Random, name: str = "", setting: str = ""
) -> Setup:
    """The tables list the same ideas in the same order, so the same draws give the same ones."""

    def drawn(language: str, rng: Random) -> Setup:
        it = random_setup(language, genre, rng).campaign
        return Setup(replace(it, name=name or it.name, setting=setting or it.setting))

    language = words_for(language).language
    others = {each: drawn(each, copy(rng)) for each in LANGUAGES if each != language}
    setup = drawn(language, rng)
    return replace(setup, translations=translations_of(setup, language, others))


def _with_a_mission(setup: Setup, language: str, rng: Random) -> Setup:
    campaign, aim, numbers = setup.campaign, WEAK_POINT_CARDS[0], count(1)
    ties, versions = Ties(campaign, aim, ()), Versions(setup.translations, language)
    dealer = Dealer(ties, versions, campaign.genre, (), rng, lambda: f"d{next(numbers)}")
    own, dossiers, clock = dealer.mission(ties.own)
    return replace(
        setup,
        first_mission=StartMission(own.mission_name, weak_point=aim),
        dossiers=(own, *(replace(each, made=made) for made, each in enumerate(dossiers, 1))),
        clocks=(replace(clock, made=1),),
        translations=versions.whole(),
    )
