"""`[[ability]]` sections: read, played into a table, and written again."""

from dataclasses import replace

import pytest

from tests.support.play import Table
from thdaw import prep, rules
from thdaw.rules import GM, OwnAbility
from thdaw.words import LANGUAGES, say_refusal, words_for

NIGHT_EYES = """
[[ability]]
name = { en = "Night Eyes", it = "Occhi di gatto" }
text.en = "In the dark."
text.it = "Al buio."
rank = "Regina"
uses = 2
effect = "Lower difficulty"
amount = 2
"""


def read(sections, knows="", language="en"):
    crew = f'[[character]]\nface = "QH"\nname = "Vi"\nweak_suit = "clubs"\nability = "{knows}"'
    text = f'format = "thdaw-setup"\nversion = 2\nname = "A"\n{sections}\n{knows and crew}\n[end]'
    return prep.read_setup(text.encode(), language)


def laid(setup):
    chance = rules.RandomChance(1)
    state = rules.replay(rules.open_table("A", GM, chance))
    return Table(prep.set_up(state, GM, setup, chance)[0], chance)


@pytest.mark.parametrize("knows", ["Night Eyes", "occhi di gatto"])
def test_a_ready_character_knows_one_by_its_name_in_any_language(knows):
    table = laid(read(NIGHT_EYES, knows, "it"))
    assert table.campaign.abilities == (
        OwnAbility("own-1", "Occhi di gatto", "Al buio.", "Q", 2, "mission", "lower_difficulty", 2),
    )
    assert (
        table.challenge("QH", rules.SPADES, 4).use("own-1", by=rules.Seat(GM, "QH")).difficulty == 2
    )


def test_both_languages_are_written_again():
    written = prep.write_setup(read(NIGHT_EYES, "Night Eyes"))
    for language in LANGUAGES:
        assert prep.read_setup(written, language) == read(NIGHT_EYES, "Night Eyes", language)


def test_a_table_goes_through_a_file_whatever_its_abilities_are_called():
    table = laid(read("")).invent(name="Gone").invent(name="Shield", effect="steal", after="fold")
    table.invent(name="Shield", text='"Two"\nlines', uses=3, per="campaign", effect="cancel_harm")
    table.invent(name="盾", effect="fold_bonus", amount=3).gm(rules.RemoveAbility("own-1"))
    for face, ability in {"QH": "shield", "QC": "own-3", "KS": "own-4"}.items():
        table.gm(
            rules.MakeCharacter(face, face, ability, rules.HEARTS if face != "QH" else rules.CLUBS)
        )

    def known(it):
        own = {each.id: replace(each, id="") for each in it.campaign.abilities}
        return [
            *own.values(),
            *(own.get(id, id) for c in it.characters.values() for id in c.abilities),
        ]

    assert known(laid(prep.read_setup(prep.write_setup(table.view())))) == known(table)


@pytest.mark.parametrize(
    ("sections", "knows", "said"),
    [
        ('[[ability]]\ntext = "x"', "", "ability 1 › name: this is needed"),
        ('[[abilities]]\nname = "A"\neffect = "fly"', "", "Choose from: none, lower_difficulty"),
        ('[[ability]]\nname = "A"\nuses = 10', "", "uses: this must be a whole number from 0 to 9"),
        (
            '[[ability]]\nname = "A"\neffect = "extra_miss"\namount = 2',
            "",
            "amount: this goes only",
        ),
        ('[[ability]]\nname = "A"\nafter = "fold"', "", "after: this goes only with"),
        ('[[ability]]\nname = "A"\neffect = "steal"', "", "after: this is needed"),
        ('[[ability]]\nname = "A"\nper = "campaign"', "", "uses: this is needed"),
        ('[[ability]]\nname = "A"\nid = "a"\n' * 2, "", "another ability already has the id"),
        ('[[ability]]\nname = "A"\n' * 2, "A", "fits more than one ability"),
        ('[[ability]]\nname = "A"\nrank = "K"', "A", "character 1 › ability: “A” does not fit"),
        ('[[ability]]\nname = "A"\n' * 61, "", "at most 60"),
    ],
)
def test_a_wrong_one_is_refused_with_its_field_and_the_cause(sections, knows, said):
    with pytest.raises(rules.Malformed) as refused:
        read(sections, knows)
    assert said in say_refusal(words_for("en"), refused.value)
