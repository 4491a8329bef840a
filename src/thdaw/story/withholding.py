"""What someone who plays alone is given: the GM's seat, and only what a player would know.

So no page can list a secret by mistake. It is a courtesy and no lock: the rest travels with the
reading, for whatever runs the mission or offers a look behind a fold.
"""

from thdaw.rules import Campaign, State, View
from thdaw.rules.seat.view_builder import known_to_players
from thdaw.rules.values.copying import replace

from .reading import Reading, Withheld


def unspoiled_view(view: View) -> View:
    return replace(view, campaign=replace(known_to_players(view.campaign), solo=True))


def unspoiled_reading(
    whole: Reading, players: Reading, campaign: Campaign, play: State | View
) -> Reading:
    """`whole` is the GM's and `players` is anyone's, in the same language as the `campaign`."""
    return whole._replace(
        dossiers=players.dossiers,
        clocks=tuple([each for each in players.clocks if each.runs(play)]),
        withheld=Withheld(campaign, whole),
    )
