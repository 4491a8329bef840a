"""A whole campaign from a genre's tables."""

from dataclasses import replace
from itertools import count
from random import Random

from thdaw.rules import Campaign, Defence, StartMission, Target, WeakPoint
from thdaw.rules.values.cards import WEAK_POINT_CARDS
from thdaw.story.writing import blank_dossier
from thdaw.words import words_for

from ..ideas import Suggestion, genres, suggest, suggestions
from ..setup import Setup
from .missions import Dealer

#: The Targets get harder from the Jack to the King.
_DEFENCES_PER_TARGET = (2, 2, 3)


def random_setup(language: str, genre: str, rng: Random) -> Setup:
    """A whole campaign with no entry twice, in a random genre if none is given."""
    genre = genre or rng.choice(list(genres(language)))

    def some(field: str, count: int) -> list[Suggestion]:
        return rng.sample(suggestions(language, genre, field), count)

    defences = [Defence(d.text, d.blocks) for d in some("defence", sum(_DEFENCES_PER_TARGET))]
    targets = zip(some("target", 3), _DEFENCES_PER_TARGET, strict=True)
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
    """`random_setup`, which begins with a dealt mission at its first Weak Point."""
    language, setup = words_for(language).language, random_setup(language, genre, rng)
    campaign, aim, numbers = setup.campaign, WEAK_POINT_CARDS[0], count(1)
    dealer = Dealer(campaign, aim, language, campaign.genre, (), rng, lambda: f"d{next(numbers)}")
    own, dossiers, clock = dealer.mission(blank_dossier(aim))
    return replace(
        setup,
        first_mission=StartMission(own.mission_name, weak_point=aim),
        dossiers=(own, *(replace(each, made=made) for made, each in enumerate(dossiers, 1))),
        clocks=(replace(clock, made=1),),
    )
