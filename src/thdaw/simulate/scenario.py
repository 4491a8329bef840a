"""What to simulate: where play starts, what the GM calls for, and how the players decide."""

from dataclasses import dataclass, field

from thdaw.rules import SUITS, State, Suit
from thdaw.rules.values.refusal import Malformed

from .crew import new_table
from .limits import check_limit
from .policies import POLICIES


@dataclass(frozen=True)
class Scenario:
    #: Each run shuffles all of its deck that is not known to everyone.
    start: State = field(default_factory=new_table)
    #: The characters whose hands were hidden. Each run deals them anew.
    hidden_hands: tuple[str, ...] = ()
    policy: str = "never-fold"
    #: How many the GM calls in a mission. Help comes on top.
    challenges: int = 12
    #: The GM picks each Challenge's base and suit from these at random. Repeats weigh more.
    difficulties: tuple[int, ...] = (1, 2, 2, 3, 3, 4)
    suits: tuple[Suit, ...] = SUITS
    help: bool = True
    #: The percentage of failures that bring harm.
    harm: int = 50
    #: How many Lost cards a success is worth to the `odds` policy.
    worth: int = 10
    #: Play on until every Target has fallen, but for no more than `missions`.
    campaign: bool = False
    missions: int = 15
    #: In a campaign, the Weak Points that the crew goes after before each Target.
    weak_points: int = 2
    #: The rules leave Facing Fate to the table. Here it is fatal on a die of this or less.
    fatal: int = 3
    #: Imposing and Commanding Aura each stand in for a won Challenge. If not, they go unused.
    free_successes: bool = True

    def __post_init__(self) -> None:
        for name in ("challenges", "missions", "weak_points", "harm", "worth", "fatal"):
            check_limit(name, getattr(self, name))
        for base in self.difficulties or ("",):
            check_limit("difficulties", base)
        if self.policy not in POLICIES:
            known = ", ".join(POLICIES)
            raise Malformed("forecast.refusal.policy", text=str(self.policy), known=known)
        for suit in self.suits or ("",):
            if suit not in SUITS:
                raise Malformed("unknown_suit", text=str(suit))
        if not any(each.present for each in self.start.characters.values()):
            raise Malformed("forecast.refusal.no_crew")

    @property
    def steps(self) -> int:
        """The length of a forecast's curves."""
        return self.missions if self.campaign else self.challenges

    @property
    def size(self) -> int:
        """The most Challenges that one run calls."""
        return self.challenges * (self.missions if self.campaign else 1)


@dataclass(frozen=True)
class Plan:
    """A scenario, and perhaps another to compare it with on the same luck."""

    scenario: Scenario
    versus: Scenario | None = None
    runs: int = 1000
    seed: int = 0

    def __post_init__(self) -> None:
        check_limit("runs", self.runs)
        shapes = {(each.campaign, each.steps) for each in self.scenarios}
        if len(shapes) > 1:
            raise Malformed("forecast.refusal.unlike")

    @property
    def scenarios(self) -> tuple[Scenario, ...]:
        return (self.scenario, self.versus) if self.versus else (self.scenario,)

    @property
    def size(self) -> int:
        return self.runs * sum(each.size for each in self.scenarios)
