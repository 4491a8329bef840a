"""Steps, abilities, commands and events are stored and sent by name, so each has its own."""

import pytest

from thdaw.rules import ABILITIES, COMMANDS, EVENTS, Ability, Command, Event
from thdaw.rules.engine.agenda import STEPS, Step

REGISTRIES = (STEPS, ABILITIES, COMMANDS, EVENTS)


@pytest.mark.parametrize(
    ("define", "holder"),
    [
        (lambda: type("Second", (Ability,), {"id": "turn"}), STEPS["turn"]),
        (lambda: type("Second", (Ability,), {"id": "by-a-hair"}), ABILITIES["by-a-hair"]),
        (lambda: type("Second", (Step,), {"id": "by-a-hair"}), ABILITIES["by-a-hair"]),
        (lambda: type("Second", (Step,), {"id": "turn"}), STEPS["turn"]),
        (lambda: type("Second", (Command,), {}, name="draw"), COMMANDS["draw"]),
        (lambda: type("Second", (Event,), {}, name="told"), EVENTS["told"]),
    ],
)
def test_a_name_that_is_taken_is_refused_and_stays_with_its_holder(define, holder):
    before = [dict(each) for each in REGISTRIES]
    name = getattr(holder, "__name__", type(holder).__name__)
    with pytest.raises(TypeError, match=rf"Second cannot be named .* thdaw\..*\.{name}\."):
        define()
    assert list(REGISTRIES) == before


def test_an_ability_is_the_step_of_its_own_tasks():
    assert all(STEPS[id] is ability for id, ability in ABILITIES.items())
