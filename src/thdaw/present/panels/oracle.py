"""For a GM with nobody to ask: the oracle, and prompts for what happens next."""

from typing import NamedTuple

from thdaw.rules.moves.oracle import YES_FROM
from thdaw.rules.values.cards import DIE_SIDES
from thdaw.words import Words


class OraclePanel(NamedTuple):
    #: Each likelihood's id, its name, and the dice that say yes.
    likelihoods: tuple[tuple[str, str, str], ...]


def oracle_panel_of(words: Words) -> OraclePanel:
    return OraclePanel(
        tuple(
            (
                id,
                words(f"oracle.likelihood.{id}"),
                words("oracle.yes_on", least=least, most=DIE_SIDES),
            )
            for id, least in YES_FROM.items()
        )
    )
