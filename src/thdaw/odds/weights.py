"""The chance of each outcome, kept as whole numbers: fractions cost a division at every step."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from thdaw.rules.values.endings import Outcome

_ZERO = Fraction(0)


class Weights(NamedTuple):
    """Each outcome's share of `total`."""

    total: int
    triumph: int = 0
    critical_success: int = 0
    success: int = 0
    failure: int = 0
    compromised: int = 0
    critical_failure: int = 0
    #: Each way to fail, times the cards that it still turns. They are all Lost.
    spent: int = 0

    @property
    def won(self) -> int:
        return self.triumph + self.critical_success + self.success

    @property
    def failed(self) -> int:
        return self.failure + self.compromised + self.critical_failure

    def fractions(self) -> dict[str, Fraction]:
        total, triumph, critical, success, failure, compromised, fatal, _ = self
        return {
            "triumph": Fraction(triumph, total) if triumph else _ZERO,
            "critical_success": Fraction(critical, total) if critical else _ZERO,
            "success": Fraction(success, total) if success else _ZERO,
            "failure": Fraction(failure, total) if failure else _ZERO,
            "compromised": Fraction(compromised, total) if compromised else _ZERO,
            "critical_failure": Fraction(fatal, total) if fatal else _ZERO,
        }

    def beats(self, other: "Weights") -> bool:
        """Likelier to win; failing that safer, then more glorious, then cheaper in cards."""
        lead = self.won * other.total - other.won * self.total
        return lead > 0 if lead else self._merit(other.total) > other._merit(self.total)

    def _merit(self, scale: int) -> tuple[int, ...]:
        danger = self.compromised + self.critical_failure
        merits = (-danger, self.triumph, self.critical_success, -self.spent)
        return tuple([merit * scale for merit in merits])


def certain(outcome: Outcome) -> Weights:
    return Weights(1, **{outcome.value: 1})


def blend(base: Weights, branches: Sequence[tuple[int, Weights]], turned: int = 0) -> Weights:
    """Add to `base` what follows each branch: a share of its total, `turned` cards later."""
    common = lcm(*{later.total for _, later in branches})
    total, triumph, critical, success, failure, compromised, fatal, spent = [
        weight * common for weight in base
    ]
    failed_before = failure + compromised + fatal
    for share, later in branches:
        scale = share * (common // later.total)
        triumph += scale * later.triumph
        critical += scale * later.critical_success
        success += scale * later.success
        failure += scale * later.failure
        compromised += scale * later.compromised
        fatal += scale * later.critical_failure
        spent += scale * later.spent
    spent += turned * (failure + compromised + fatal - failed_before)
    return Weights(total, triumph, critical, success, failure, compromised, fatal, spent)
